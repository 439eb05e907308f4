package pinchpoint.desktop.shadows;

import android.os.ConditionVariable;
import android.os.SystemClock;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.process.VirtualClock;

/** Times out by the device's clock. */
@Implements(ConditionVariable.class)
public class ConditionVariableShadow {
  @RealObject private ConditionVariable condition;

  @Implementation
  protected boolean block(long timeoutMs) {
    if (timeoutMs == 0) {
      condition.block();
      return true;
    }
    synchronized (condition) {
      long start = SystemClock.elapsedRealtime();
      for (long left = timeoutMs; !isOpen() && left > 0; ) {
        try {
          VirtualClock.waitOn(condition, left);
        } catch (InterruptedException ignoredOnAPhoneToo) {
          // It waits on.
        }
        left = timeoutMs - (SystemClock.elapsedRealtime() - start);
      }
      return isOpen();
    }
  }

  private boolean isOpen() {
    return ReflectionHelpers.getField(condition, "mCondition");
  }
}
