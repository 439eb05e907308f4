package pinchpoint.desktop.shadows;

import android.app.ActivityManager;
import android.app.IActivityManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowActivityManager;
import pinchpoint.desktop.SystemServer;

/** Sends the app's service calls to our system server. */
@Implements(ActivityManager.class)
public class ActivityManagerShadow extends ShadowActivityManager {
  @Implementation
  protected static IActivityManager getService() {
    return SystemServer.current().activityManager;
  }
}
