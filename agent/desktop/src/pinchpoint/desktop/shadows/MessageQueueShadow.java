package pinchpoint.desktop.shadows;

import android.os.MessageQueue;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowPausedMessageQueue;

/** From API level 36, only a test may take messages one at a time, as our event loop does. */
@Implements(MessageQueue.class)
public class MessageQueueShadow extends ShadowPausedMessageQueue {
  @Implementation(minSdk = 36)
  protected static void throwIfNotTest() {}
}
