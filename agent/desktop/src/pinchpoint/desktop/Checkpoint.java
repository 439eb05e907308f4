package pinchpoint.desktop;

import android.os.FileUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.Lasting;

/** All that a phone keeps when an app is stopped by force, saved in a folder. */
record Checkpoint(Path folder) {
  static Checkpoint numbered(int number, Settings settings) {
    return new Checkpoint(settings.checkpoints.resolve(Integer.toString(number)));
  }

  /** This device's, or else the one that another desktop of the run has saved. */
  static Checkpoint toStartFrom(int number, Settings settings) throws IOException {
    Checkpoint own = numbered(number, settings);
    if (own.exists() || settings.peers == null) {
      return own;
    }
    try (Stream<Path> peers = Files.list(settings.peers)) {
      return peers
          .map(each -> new Checkpoint(each.resolve(own.folder.getFileName())))
          .filter(Checkpoint::exists)
          .findAny()
          .orElse(own);
    }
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
