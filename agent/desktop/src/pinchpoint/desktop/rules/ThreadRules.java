package pinchpoint.desktop.rules;

import android.os.Looper;
import pinchpoint.desktop.process.Turns;

/** Where a phone's threads would have run by now. */
public final class ThreadRules {
  private ThreadRules() {}

  /** Android may resume and pause in one message, which still leaves a new thread time to start. */
  @Guard(on = "android.app.Instrumentation", methods = "callActivityOnPause")
  public static void pause(GuardedCall call) {
    if (Looper.getMainLooper().isCurrentThread()) {
      Turns.giveWay();
    }
  }
}
