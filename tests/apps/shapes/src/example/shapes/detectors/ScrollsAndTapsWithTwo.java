package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll multi_touch
// paper: scroll
/** A detector scrolls, and the view's own code answers a second finger. */
final class ScrollsAndTapsWithTwo extends View {
  private final GestureDetector detector;

  ScrollsAndTapsWithTwo(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                scrollBy((int) dx, (int) dy);
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_POINTER_DOWN) {
      setAlpha(0.5f);
    }
    detector.onTouchEvent(event);
    return true;
  }
}
