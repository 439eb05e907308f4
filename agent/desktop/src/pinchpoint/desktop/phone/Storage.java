package pinchpoint.desktop.phone;

import android.content.Context;
import android.os.Environment;
import android.os.Process;
import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowEnvironment;
import org.robolectric.shadows.ShadowStatFs;
import org.robolectric.shadows.ShadowStorageManager;
import org.robolectric.shadows.StorageVolumeBuilder;

/** The app's data folder and the shared storage, as they are at a clean start. */
public final class Storage {
  private static final String SHARED = "sdcard";
  private static final int BLOCKS = (1 << 30) / ShadowStatFs.BLOCK_SIZE;

  private Storage() {}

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

  private static Path sharedFolder() {
    return RuntimeEnvironment.getTempDirectory().createIfNotExists(SHARED);
  }

  /** The seed's "sdcard" goes to shared storage and the rest to the data folder. It may be null. */
  public static void mount(Context app, Path seed) throws IOException {
    Path shared = sharedFolder();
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
    link(shared, "sdcard");
    link(app.getDataDir().toPath(), "data/" + app.getPackageName());
    if (seed != null) {
      copy(seed, app, shared);
    }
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
      for (Path file : files.skip(1).toList()) {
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
