package pinchpoint.desktop.phone;

import android.content.Context;
import android.os.Environment;
import android.os.FileUtils;
import android.os.Process;
import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import android.provider.DocumentsContract;
import android.webkit.MimeTypeMap;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowEnvironment;
import org.robolectric.shadows.ShadowStatFs;
import org.robolectric.shadows.ShadowStorageManager;
import org.robolectric.shadows.StorageVolumeBuilder;

/** The app's data folder and the shared storage, as they are at a clean start. */
public final class Storage {
  static final String SHARED = "sdcard";
  private static final int BLOCKS = (1 << 30) / ShadowStatFs.BLOCK_SIZE;

  private static final Set<String> NOT_COPIED = Set.of("contacts.vcf", "events.ics");
  private static final String UNKNOWN_TYPE = "application/octet-stream";

  private static volatile Set<File> atStart = Set.of();

  private Storage() {}

  public static File shared() {
    return sharedFolder().toFile();
  }

  /** The files that a media scan finds, in a fixed order. */
  public static List<File> sharedFiles() {
    return filesUnder(shared()).toList();
  }

  /** Any other file in shared storage is the app's. */
  public static boolean wasThereAtStart(File file) {
    return atStart.contains(file) || file.toPath().startsWith(Samples.tonesFolder());
  }

  public static List<File> childrenOf(File folder) {
    return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0])).sorted().toList();
  }

  /** Follows the links by which an app may have spelled out a phone's path. */
  public static File canonical(String path) {
    try {
      return new File(path).getCanonicalFile();
    } catch (IOException invalid) {
      throw new IllegalArgumentException("Invalid file path: " + path, invalid);
    }
  }

  public static String typeOf(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type = MimeTypeMap.getSingleton().getMimeTypeFromExtension(extension);
    return type != null
        ? type
        : Objects.toString(URLConnection.guessContentTypeFromName(name), UNKNOWN_TYPE);
  }

  /** With the extension of its type, unless that is null, and a number if the name is taken. */
  public static File unusedName(File folder, String type, String wanted) {
    String name = FileUtils.buildValidFatFilename(wanted);
    boolean fits = type == null || type.equals(UNKNOWN_TYPE) || type.equals(typeOf(name));
    String extension = fits ? null : MimeTypeMap.getSingleton().getExtensionFromMimeType(type);
    name += extension == null || name.endsWith("." + extension) ? "" : "." + extension;
    File file = new File(folder, name);
    for (int copy = 1; file.exists(); copy++) {
      file = new File(folder, name.replaceFirst("(\\.[^.]*)?$", " (" + copy + ")$1"));
    }
    return file;
  }

  /** Makes an empty file, or a folder, under an {@link #unusedName}. */
  public static File create(File folder, String type, String name) {
    File file = unusedName(folder, type, name);
    try {
      Files.createDirectories(folder.toPath());
      return (DocumentsContract.Document.MIME_TYPE_DIR.equals(type)
              ? Files.createDirectory(file.toPath())
              : Files.createFile(file.toPath()))
          .toFile();
    } catch (IOException refused) {
      throw new IllegalStateException("Failed to create " + file, refused);
    }
  }

  private static Stream<File> filesUnder(File folder) {
    boolean isHidden =
        new File(folder, ".nomedia").exists() || folder.getPath().matches(".*/Android/(data|obb)");
    return isHidden
        ? Stream.empty()
        : childrenOf(folder).stream()
            .filter(each -> !each.getName().startsWith("."))
            .flatMap(
                each ->
                    Files.isDirectory(each.toPath(), LinkOption.NOFOLLOW_LINKS)
                        ? filesUnder(each)
                        : Stream.of(each));
  }

  public static StorageVolume sharedVolume() {
    return new StorageVolumeBuilder(
            "emulated",
            sharedFolder().toFile(),
            "Internal shared storage",
            Process.myUserHandle(),
            Environment.MEDIA_MOUNTED)
        .setIsPrimary(true)
        .setIsRemovable(false)
        .setIsEmulated(true)
        .build();
  }

  /** The same on every run, since apps show it, sort by it and make ids of it. */
  private static Path sharedFolder() {
    return Path.of(System.getProperty("java.io.tmpdir"), "phone", SHARED);
  }

  /** Leaves the files to be deleted with the rest of the process's. */
  public static void unmount() {
    try {
      Files.move(
          sharedFolder(),
          RuntimeEnvironment.getTempDirectory().createIfNotExists("ended").resolve(SHARED));
    } catch (IOException stuck) {
      throw new UncheckedIOException(stuck);
    }
  }

  /** The seed's "sdcard" goes to shared storage and the rest to the data folder. It may be null. */
  public static void mount(Context app, Path seed) throws IOException {
    Path shared = Files.createDirectories(sharedFolder());
    ShadowEnvironment.setExternalStorageDirectory(shared);
    ShadowEnvironment.setExternalStoragePublicDirectory(shared);
    ShadowEnvironment.setExternalStorageState(Environment.MEDIA_MOUNTED);
    ShadowEnvironment.setExternalStorageState(shared.toFile(), Environment.MEDIA_MOUNTED);
    Shadow.<ShadowStorageManager>extract(app.getSystemService(StorageManager.class))
        .addStorageVolume(sharedVolume());
    ShadowStatFs.registerStats("/", BLOCKS, BLOCKS, BLOCKS);
    for (String folder : Environment.STANDARD_DIRECTORIES) {
      Files.createDirectories(shared.resolve(folder));
    }
    link(app.getDataDir().toPath(), "data/" + app.getPackageName());
    if (seed != null) {
      copy(seed, app, shared);
    }
    Samples.install(shared, seed);
    atStart = Set.copyOf(sharedFiles());
    Picker.reset();
  }

  /** The sandbox leads a phone's usual paths here, for apps that spell them out. */
  private static void link(Path folder, String name) throws IOException {
    Path link = Path.of(System.getProperty("java.io.tmpdir"), "phone", name);
    Files.createDirectories(link.getParent());
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, folder);
  }

  private static void copy(Path seed, Context app, Path shared) throws IOException {
    try (Stream<Path> files = Files.walk(seed)) {
      for (Path file :
          files
              .skip(1)
              .filter(each -> !NOT_COPIED.contains(seed.relativize(each).toString()))
              .toList()) {
        Path name = seed.relativize(file);
        Path root = name.startsWith(SHARED) ? shared.getParent() : app.getDataDir().toPath();
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.createDirectories(root.resolve(name));
        } else if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          // Unlike Files.copy, this leaves the copy of a read-only file writable.
          try (var copy = Files.newOutputStream(root.resolve(name))) {
            Files.copy(file, copy);
          }
        }
      }
    }
  }
}
