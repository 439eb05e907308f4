package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll multi_touch
// paper: scroll scale multi_touch
/** One finger is its own code's, and only the moves of two reach the detector. */
final class PaintsOrPansWithTwo extends View {
  private final GestureDetector detector;

  PaintsOrPansWithTwo(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                scrollBy((int) dx, 0);
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN || event.getPointerCount() > 1) {
      detector.onTouchEvent(event);
    } else if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      setPivotX(event.getX());
    }
    return true;
  }
}
