package pinchpoint.desktop.shadows;

import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The manager exists. It opens no session, which phones without the hardware do not either. */
@Implements(className = "android.os.PerformanceHintManager", minSdk = 31, isInAndroidSdk = false)
public class PerformanceHintShadow {
  @Implementation
  protected static long nativeAcquireManager() {
    return 1;
  }
}
