package pinchpoint.desktop.shadows;

import android.app.ActivityThread;
import android.content.pm.IPackageManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowActivityThread;
import pinchpoint.desktop.services.PackageCalls;

/** Robolectric's package service throws for most of what the real ActivityThread asks of it. */
@Implements(value = ActivityThread.class, isInAndroidSdk = false)
public class ActivityThreadShadow extends ShadowActivityThread {
  private static IPackageManager packages;

  @Implementation
  public static synchronized Object getPackageManager() {
    if (packages == null) {
      packages =
          PackageCalls.calls((IPackageManager) ShadowActivityThread.getPackageManager())
              .serve(IPackageManager.class);
    }
    return packages;
  }

  /** Only the system wants these, and Robolectric fails to list them for some resource tables. */
  @Implementation
  protected void reportSizeConfigurations(ActivityThread.ActivityClientRecord record) {}
}
