package pinchpoint.desktop.libcore;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Objects;
import org.robolectric.RuntimeEnvironment;

/** On a phone these go to the app's cache. Here their names also repeat from launch to launch. */
public final class TempFiles {
  private interface Maker {
    Path make(Path path) throws IOException;
  }

  private TempFiles() {}

  public static File createTempFile(String prefix, String suffix) throws IOException {
    return createTempFile(prefix, suffix, (File) null);
  }

  public static File createTempFile(String prefix, String suffix, File folder) throws IOException {
    if (prefix.length() < 3) {
      throw new IllegalArgumentException(
          "Prefix string \"" + prefix + "\" too short: length must be at least 3");
    }
    while (true) {
      String name = nameOf(new File(prefix).getName(), Objects.requireNonNullElse(suffix, ".tmp"));
      File file = new File(folder == null ? usualFolder() : folder, name);
      if (!name.equals(file.getName())) {
        throw new IOException("Unable to create temporary file, " + file);
      } else if (file.createNewFile()) {
        return file;
      }
    }
  }

  public static Path createTempFile(String prefix, String suffix, FileAttribute<?>[] attributes)
      throws IOException {
    return createTempFile(usualFolder().toPath(), prefix, suffix, attributes);
  }

  public static Path createTempFile(
      Path folder, String prefix, String suffix, FileAttribute<?>[] attributes) throws IOException {
    String ending = Objects.requireNonNullElse(suffix, ".tmp");
    return create(folder, prefix, ending, path -> Files.createFile(path, attributes));
  }

  public static Path createTempDirectory(String prefix, FileAttribute<?>[] attributes)
      throws IOException {
    return createTempDirectory(usualFolder().toPath(), prefix, attributes);
  }

  public static Path createTempDirectory(Path folder, String prefix, FileAttribute<?>[] attributes)
      throws IOException {
    return create(folder, prefix, "", path -> Files.createDirectory(path, attributes));
  }

  static File usualFolder() {
    return RuntimeEnvironment.getApplication().getCacheDir();
  }

  private static Path create(Path folder, String prefix, String suffix, Maker maker)
      throws IOException {
    while (true) {
      String name = nameOf(Objects.requireNonNullElse(prefix, ""), suffix);
      if (name.contains("/")) {
        throw new IllegalArgumentException("Invalid prefix or suffix");
      }
      try {
        return maker.make(folder.resolve(name));
      } catch (FileAlreadyExistsException taken) {
        // The next name may be free.
      }
    }
  }

  private static String nameOf(String prefix, String suffix) {
    return prefix + (Chance.seed() >>> 1) + suffix;
  }
}
