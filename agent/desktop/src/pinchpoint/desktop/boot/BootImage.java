package pinchpoint.desktop.boot;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The folder that a rehearsal leaves for later boots: the framework's classes as we rewrite them,
 * the files that Robolectric unpacks, and the sample pictures. The JVM adds its own archive of
 * those classes.
 */
final class BootImage {
  interface Rewriter {
    byte[] rewrite(String className) throws IOException;
  }

  private static final String CLASSES = "rewritten.zip";
  private static final String UNPACKED = "robolectric-nativeruntime-assets";

  /** Frida writes into the classes that it hooks, and archived ones are read-only. */
  private static final Set<String> HOOKED =
      Set.of("android.view.GestureDetector", "android.view.ScaleGestureDetector");

  private final Path folder;
  private final Map<String, byte[]> rehearsed = new ConcurrentHashMap<>();
  private final Set<Class<?>> loaded = ConcurrentHashMap.newKeySet();

  /** Null during the rehearsal. */
  private final ZipFile saved;

  BootImage(Path folder) throws IOException {
    this.folder = folder;
    Path classes = folder.resolve(CLASSES);
    saved = Files.exists(classes) ? new ZipFile(classes.toFile()) : null;
    Files.createSymbolicLink(
        Path.of(System.getProperty("java.io.tmpdir"), UNPACKED),
        Files.createDirectories(folder.resolve(UNPACKED)));
  }

  /** Null for a class that is to be loaded as it is. */
  byte[] codeOf(String name, Rewriter rewriter) throws IOException {
    if (saved == null) {
      // The JVM's archive serves a class only for the very bytes that the rehearsal loaded.
      byte[] code = HOOKED.contains(name) ? null : rewriter.rewrite(name);
      if (code != null) {
        rehearsed.put(name, code);
      }
      return code;
    }
    ZipEntry entry = saved.getEntry(name);
    if (entry == null) {
      return rewriter.rewrite(name);
    }
    try (InputStream file = saved.getInputStream(entry)) {
      byte[] code = new byte[(int) entry.getSize()];
      file.readNBytes(code, 0, code.length);
      return code;
    }
  }

  void noteLoaded(Class<?> type) {
    if (saved == null) {
      loaded.add(type);
    }
  }

  void save() throws IOException {
    for (Class<?> type : List.copyOf(loaded)) {
      try {
        // The JVM archives only what it has linked. This links a class without running any of it.
        type.getFields();
      } catch (LinkageError ofAnotherApiLevel) {
        // It is left out.
      }
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(
            new BufferedOutputStream(Files.newOutputStream(folder.resolve(CLASSES))))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> each : rehearsed.entrySet()) {
        zip.putNextEntry(new ZipEntry(each.getKey()));
        zip.write(each.getValue());
      }
    }
  }
}
