package pinchpoint.desktop.shadows;

import android.os.IBinder;
import android.os.ServiceManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowServiceManager;
import pinchpoint.desktop.Unanswered;

/** Most of Robolectric's system services answer null to everything. This notes when they do. */
@Implements(value = ServiceManager.class, isInAndroidSdk = false)
public class ServiceManagerShadow extends ShadowServiceManager {
  @Implementation
  protected static IBinder getService(String name) {
    IBinder service = ShadowServiceManager.getService(name);
    if (service == null) {
      Unanswered.noteAbsent(name);
    }
    return Unanswered.watch(service);
  }
}
