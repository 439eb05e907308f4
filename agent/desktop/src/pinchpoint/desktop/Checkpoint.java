package pinchpoint.desktop;

import android.os.FileUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.Lasting;

/** All that a phone keeps when an app is stopped by force, saved in a folder. */
record Checkpoint(Path folder) {
  static Checkpoint numbered(int number, Settings settings) {
    return new Checkpoint(settings.checkpoints.resolve(Integer.toString(number)));
  }

  Path files() {
    return folder.resolve("files");
  }

  Path memory() {
    return folder.resolve("memory");
  }

  boolean exists() {
    return Files.exists(memory());
  }

  /** Main thread only. */
  void save() throws IOException {
    FileUtils.deleteContents(Files.createDirectories(folder).toFile());
    Storage.save(files());
    Lasting.save(memory());
  }
}
