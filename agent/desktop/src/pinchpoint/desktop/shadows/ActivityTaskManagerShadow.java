package pinchpoint.desktop.shadows;

import android.app.ActivityTaskManager;
import android.app.IActivityTaskManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import pinchpoint.desktop.services.SystemServer;

/** Sends the app's activity starts to our system server. */
@Implements(value = ActivityTaskManager.class, isInAndroidSdk = false)
public class ActivityTaskManagerShadow {
  @Implementation
  protected static IActivityTaskManager getService() {
    return (IActivityTaskManager) SystemServer.current().taskManager;
  }
}
