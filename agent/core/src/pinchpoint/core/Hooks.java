package pinchpoint.core;

/** What a hook calls, whether Frida placed it or the weaver did. Never throws. */
public final class Hooks {
  private Hooks() {}

  /**
   * An app's implementation of a {@link Callback} starts.
   *
   * @param method such as {@code a.b.Zoom.onTouchEvent(Landroid/view/MotionEvent;)Z}
   */
  public static void enter(String method, Object receiver, Object firstArgument) {}

  /** That method returns. A call that an exception skips is made up for by the next one. */
  public static void exit(String method) {}

  /** A GestureDetector or ScaleGestureDetector is about to be given an event. */
  public static void feed(Object detector) {}
}
