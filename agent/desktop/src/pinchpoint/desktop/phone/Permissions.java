package pinchpoint.desktop.phone;

import android.app.Application;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowApplication;
import org.robolectric.shadows.ShadowPackageManager;

/** The app's permissions. Only those that its manifest asks for can be granted. */
public final class Permissions {
  private Permissions() {}

  public static void grantAll() {
    requested().forEach(name -> set(name, true));
  }

  public static void set(String name, boolean granted) {
    if (!requested().contains(name)) {
      return;
    }
    ShadowApplication context = Shadow.extract(RuntimeEnvironment.getApplication());
    if (granted) {
      context.grantPermissions(name);
    } else {
      context.denyPermissions(name);
    }
  }

  private static List<String> requested() {
    Application app = RuntimeEnvironment.getApplication();
    String[] names =
        Shadow.<ShadowPackageManager>extract(app.getPackageManager())
            .getInternalMutablePackageInfo(app.getPackageName())
            .requestedPermissions;
    return names == null ? List.of() : List.of(names);
  }
}
