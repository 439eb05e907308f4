package pinchpoint.desktop.shadows;

import android.os.IBinder;
import android.os.ServiceManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowServiceManager;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.blame.WatchedServices;

/** Marks the services that are absent, and the nulls of those that are only there in name. */
@Implements(value = ServiceManager.class, isInAndroidSdk = false)
public class ServiceManagerShadow extends ShadowServiceManager {
  @Implementation
  protected static IBinder getService(String name) {
    IBinder service = ShadowServiceManager.getService(name);
    if (service == null) {
      Marks.nothing(Rule.MISSING_SERVICE.at(name));
    }
    return WatchedServices.watch(service);
  }
}
