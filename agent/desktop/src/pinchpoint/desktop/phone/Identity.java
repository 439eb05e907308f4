package pinchpoint.desktop.phone;

import android.content.Context;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowBuild;
import org.robolectric.shadows.ShadowPackageManager;
import org.robolectric.shadows.ShadowProcess;
import pinchpoint.desktop.platform.ApiLevel;

/** What the device and the app's process are called. */
public final class Identity {
  private Identity() {}

  public static void install(Context app) {
    // Libraries that find "robolectric" in these behave as they would in a unit test.
    ShadowBuild.setFingerprint("pinchpoint/desktop");
    ShadowBuild.setManufacturer("Pinchpoint");
    ShadowBuild.setBrand("pinchpoint");
    ShadowBuild.setModel("Desktop");
    ShadowBuild.setDevice("desktop");
    ShadowBuild.setProduct("desktop");
    ShadowBuild.setHardware("desktop");
    // Apps skip their set-up in any process but the one named after them.
    ShadowProcess.setProcessName(app.getPackageName());
    if (ApiLevel.isAtLeast(30)) {
      Shadow.<ShadowPackageManager>extract(app.getPackageManager())
          .setInstallSourceInfo(app.getPackageName(), "com.android.shell", null);
    }
  }
}
