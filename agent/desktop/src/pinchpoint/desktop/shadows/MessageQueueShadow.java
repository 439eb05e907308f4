package pinchpoint.desktop.shadows;

import android.os.MessageQueue;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowPausedMessageQueue;

@Implements(MessageQueue.class)
public class MessageQueueShadow extends ShadowPausedMessageQueue {
  /** Android's wait takes no notice of an interrupt. Robolectric's would spin for good. */
  @Override
  @Implementation
  protected void nativePollOnce(long queue, int timeoutMs) {
    boolean wasInterrupted = Thread.interrupted();
    super.nativePollOnce(queue, timeoutMs);
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** From API level 36, only a test may take messages one at a time, as our event loop does. */
  @Implementation(minSdk = 36)
  protected static void throwIfNotTest() {}
}
