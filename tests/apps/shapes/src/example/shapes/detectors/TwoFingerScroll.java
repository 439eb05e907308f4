package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll multi_touch
// paper: scroll
/** Tells a two-finger scroll from a plain one. */
final class TwoFingerScroll extends View {
  private final GestureDetector detector;

  TwoFingerScroll(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                if (move.getPointerCount() == 2) {
                  setRotationX(dy);
                } else {
                  scrollBy(0, (int) dy);
                }
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
