package pinchpoint.desktop.rules;

import android.os.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.TargetSdk;

/** Where in shared storage an app may write by a path. */
public final class StorageRules {
  private static final Set<String> STANDARD_FOLDERS =
      Set.of(
          "alarms",
          "audiobooks",
          "dcim",
          "documents",
          "download",
          "movies",
          "music",
          "notifications",
          "pictures",
          "podcasts",
          "recordings",
          "ringtones");

  private StorageRules() {}

  public static boolean mayWrite(String path) {
    // Every way to spell shared storage has one of these.
    if (!path.contains("sdcard") && !path.startsWith("/storage/") || !Caller.isAppInJdk()) {
      return true;
    }
    try {
      Path shared = Environment.getExternalStorageDirectory().getCanonicalFile().toPath();
      Path file = new File(path).getCanonicalFile().toPath();
      return !file.startsWith(shared) || mayWriteIn(shared.relativize(file).getName(0).toString());
    } catch (IOException | InvalidPathException leftToTheJdk) {
      return true;
    }
  }

  /** {@code top} is a name at the root of shared storage. */
  private static boolean mayWriteIn(String top) {
    if (top.equals("Android")
        || ApiLevel.isAtLeast(30) && Permissions.holds("MANAGE_EXTERNAL_STORAGE")) {
      return true;
    }
    boolean isOpenToAll =
        ApiLevel.isAtLeast(30) && STANDARD_FOLDERS.contains(top.toLowerCase(Locale.ROOT));
    return isScoped() ? isOpenToAll : isOpenToAll || Permissions.holds("WRITE_EXTERNAL_STORAGE");
  }

  private static boolean isScoped() {
    return TargetSdk.hasRulesOf(30)
        || TargetSdk.hasRulesOf(29)
            && !RuntimeEnvironment.getApplication()
                .getApplicationInfo()
                .hasRequestedLegacyExternalStorage();
  }
}
