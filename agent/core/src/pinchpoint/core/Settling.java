package pinchpoint.core;

import android.os.SystemClock;
import android.view.View;

/** How long the app is left to itself after an action. */
final class Settling {
  private static final int SETTLING_MS = 600;
  private static final int FRAME_MS = 16;
  private static final int FRAMES_AFTER_TOUCH = 32;
  private static final int FRAMES_AFTER_LAUNCH = 600;

  private Settling() {}

  static void forAtLeast(int waitMs, Platform platform) throws AppFailure {
    // Settling takes at least this long by itself.
    if (waitMs > SETTLING_MS) {
      platform.idle(waitMs - SETTLING_MS);
    }
    platform.settle();
  }

  /** Until a window other than {@code old}, which may be null, is laid out and could be touched. */
  static void untilAnotherWindow(View old, Platform platform) throws AppFailure {
    for (int i = old == null ? FRAMES_AFTER_LAUNCH : FRAMES_AFTER_TOUCH; i > 0; i--) {
      View front = platform.onMain(Windows::focusable);
      boolean ready = front != null && front != old && front.isLaidOut();
      platform.runUntil(SystemClock.uptimeMillis() + FRAME_MS);
      if (ready) {
        return;
      }
    }
  }
}
