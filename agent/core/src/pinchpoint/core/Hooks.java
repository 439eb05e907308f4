package pinchpoint.core;

import android.os.Build;
import android.view.View;

/** What a hook calls, whether Frida placed it or the weaver did. Never throws. */
public final class Hooks {
  private static volatile HitBuffer buffer;

  private Hooks() {}

  /** Woven code is running. Where nothing else has started the agent, it offers its socket. */
  public static void appRuns() {
    if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.O && !Agent.isStarted()) {
      PhoneSocket.open();
    }
  }

  /**
   * An app's implementation of a {@link Callback} starts.
   *
   * @param method such as {@code a.b.Zoom.onTouchEvent(Landroid/view/MotionEvent;)Z}
   */
  public static void enter(String method, Object receiver, Object firstArgument) {
    HitBuffer recording = buffer;
    if (recording != null) {
      recording.enter(method, receiver, firstArgument);
    }
  }

  /** That method returns. A call that an exception skips is made up for by the next one. */
  public static void exit(String method) {
    HitBuffer recording = buffer;
    if (recording != null) {
      recording.exit(method);
    }
  }

  /** A GestureDetector or ScaleGestureDetector is about to be given an event. */
  public static void feed(Object detector) {
    HitBuffer recording = buffer;
    if (recording != null) {
      recording.feed(detector);
    }
  }

  /** The block is on the screen, so the next outcome says whether it was given an event. */
  static void watch(PointerBlock block, View host) {
    HitBuffer recording = buffer;
    if (recording != null) {
      recording.watch(block, host);
    }
  }

  /** Null stops the recording. */
  static void recordInto(HitBuffer target) {
    buffer = target;
  }
}
