package pinchpoint.desktop.shadows;

import android.os.SystemClock;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowPausedSystemClock;
import pinchpoint.desktop.process.VirtualClock;

/** Only the main thread moves the clock. Robolectric lets any thread that sleeps move it. */
@Implements(value = SystemClock.class, isInAndroidSdk = false)
public class SystemClockShadow extends ShadowPausedSystemClock {
  @Implementation
  protected static void sleep(long millis) {
    try {
      VirtualClock.sleep(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
