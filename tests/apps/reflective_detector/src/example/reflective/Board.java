package example.reflective;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;
import java.util.function.Predicate;

/** Hands its events to a plug-in that is named by a string, which no static analysis follows. */
final class Board extends View {
  // Static, so that looking through the view's fields does not find the detector either.
  private static Predicate<MotionEvent> plugIn;

  @SuppressWarnings("unchecked")
  Board(Context context) {
    super(context);
    setClickable(true);
    try {
      String name = Board.class.getName() + "$PlugIn";
      plugIn =
          (Predicate<MotionEvent>)
              Class.forName(name).getConstructor(Context.class).newInstance(context);
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException(missing);
    }
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    try {
      Predicate.class.getMethod("test", Object.class).invoke(plugIn, event);
    } catch (ReflectiveOperationException failed) {
      throw new IllegalStateException(failed);
    }
    return true;
  }

  public static final class PlugIn extends GestureDetector.SimpleOnGestureListener
      implements Predicate<MotionEvent> {
    private final GestureDetector detector;
    private int doubleTaps;

    public PlugIn(Context context) {
      detector = new GestureDetector(context, this);
    }

    @Override
    public boolean test(MotionEvent event) {
      return detector.onTouchEvent(event);
    }

    @Override
    public boolean onDoubleTap(MotionEvent event) {
      doubleTaps++;
      return true;
    }
  }
}
