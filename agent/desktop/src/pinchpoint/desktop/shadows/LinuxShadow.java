package pinchpoint.desktop.shadows;

import android.os.Process;
import android.system.ErrnoException;
import android.system.OsConstants;
import android.system.StructStat;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import libcore.io.Linux;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowLinux;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.process.AppClock;

/** The calls of android.system.Os on files. Robolectric's pretend, or do nothing. */
@Implements(value = Linux.class, isInAndroidSdk = false)
public class LinuxShadow extends ShadowLinux {
  private interface Call<T> {
    T run() throws IOException;
  }

  private static final Map<FileDescriptor, Path> SOUGHT =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  @Implementation
  public StructStat stat(String path) throws ErrnoException {
    return statOf("stat", Path.of(path));
  }

  @Override
  @Implementation
  protected StructStat lstat(String path) throws ErrnoException {
    return statOf("lstat", Path.of(path), LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  @Implementation
  protected StructStat fstat(FileDescriptor file) throws ErrnoException {
    return statOf("fstat", pathOf(file));
  }

  @Implementation
  protected long lseek(FileDescriptor file, long offset, int whence) throws ErrnoException {
    return attempt(
        "lseek",
        () -> {
          keepOpen(file);
          FileChannel channel = new FileInputStream(file).getChannel();
          long from =
              whence == OsConstants.SEEK_CUR
                  ? channel.position()
                  : whence == OsConstants.SEEK_END ? channel.size() : 0;
          return channel.position(from + offset).position();
        });
  }

  /** Java can only open the file again, so the copy's position moves on its own. */
  @Implementation
  protected FileDescriptor dup(FileDescriptor file) throws ErrnoException {
    long position = lseek(file, 0, OsConstants.SEEK_CUR);
    return attempt(
        "dup",
        () -> {
          RandomAccessFile copy =
              new RandomAccessFile(
                  pathOf(file).toFile(), Files.isWritable(pathOf(file)) ? "rw" : "r");
          copy.seek(position);
          return copy.getFD();
        });
  }

  @Implementation
  protected int read(FileDescriptor file, byte[] bytes, int offset, int count)
      throws ErrnoException {
    return attempt("read", () -> Math.max(0, new FileInputStream(file).read(bytes, offset, count)));
  }

  @Implementation
  protected int write(FileDescriptor file, byte[] bytes, int offset, int count)
      throws ErrnoException {
    return attempt(
        "write",
        () -> new FileOutputStream(file).getChannel().write(ByteBuffer.wrap(bytes, offset, count)));
  }

  @Implementation
  protected void ftruncate(FileDescriptor file, long length) throws ErrnoException {
    attempt(
        "ftruncate",
        () -> {
          try (RandomAccessFile same = new RandomAccessFile(pathOf(file).toFile(), "rw")) {
            same.setLength(length);
            return null;
          }
        });
  }

  @Implementation
  protected boolean access(String path, int mode) throws ErrnoException {
    return stat(path) != null;
  }

  @Implementation
  protected void rename(String from, String to) throws ErrnoException {
    attempt("rename", () -> Files.move(Path.of(from), Path.of(to), StandardCopyOption.ATOMIC_MOVE));
  }

  @Implementation
  protected void remove(String path) throws ErrnoException {
    attempt(
        "remove",
        () -> {
          Files.delete(Path.of(path));
          return null;
        });
  }

  @Implementation
  protected void symlink(String target, String link) throws ErrnoException {
    attempt("symlink", () -> Files.createSymbolicLink(Path.of(link), Path.of(target)));
  }

  @Implementation
  protected String readlink(String link) throws ErrnoException {
    return attempt("readlink", () -> Files.readSymbolicLink(Path.of(link)).toString());
  }

  @Implementation
  protected int getpid() {
    return Process.myPid();
  }

  @Implementation
  protected int getuid() {
    return Process.myUid();
  }

  /**
   * On Android a stream leaves open a descriptor that it was given, and the JDK's close it. Code
   * that relies on that, as ExifInterface does, seeks before each new stream.
   */
  private static void keepOpen(FileDescriptor file) throws IOException {
    if (file.valid()) {
      SOUGHT.put(file, Files.readSymbolicLink(pathOf(file)));
    } else if (SOUGHT.containsKey(file)) {
      Path path = SOUGHT.get(file);
      FileDescriptor again =
          new RandomAccessFile(path.toFile(), Files.isWritable(path) ? "rw" : "r").getFD();
      ReflectionHelpers.setField(file, "fd", ReflectionHelpers.getField(again, "fd"));
      ReflectionHelpers.setField(file, "closed", false);
      // The number now belongs to the old descriptor alone.
      ReflectionHelpers.setField(again, "fd", -1);
      ReflectionHelpers.callInstanceMethod(again, "unregisterCleanup");
    }
  }

  private static StructStat statOf(String call, Path path, LinkOption... links)
      throws ErrnoException {
    Map<String, Object> file =
        attempt(call, () -> Files.readAttributes(path, "unix:mode,size,lastModifiedTime", links));
    long size = (Long) file.get("size");
    long seconds = AppClock.ofFile(((FileTime) file.get("lastModifiedTime")).toMillis()) / 1000;
    return new StructStat(
        0,
        0,
        (Integer) file.get("mode"),
        1,
        Process.myUid(),
        Process.myUid(),
        0,
        size,
        seconds,
        seconds,
        seconds,
        4096,
        (size + 511) / 512);
  }

  private static Path pathOf(FileDescriptor file) {
    return Path.of("/proc/self/fd/" + ReflectionHelpers.<Integer>getField(file, "fd"));
  }

  private static <T> T attempt(String name, Call<T> call) throws ErrnoException {
    try {
      return call.run();
    } catch (NoSuchFileException absent) {
      throw new ErrnoException(name, OsConstants.ENOENT);
    } catch (FileAlreadyExistsException taken) {
      throw new ErrnoException(name, OsConstants.EEXIST);
    } catch (IOException failed) {
      throw new ErrnoException(name, OsConstants.EIO, failed);
    }
  }
}
