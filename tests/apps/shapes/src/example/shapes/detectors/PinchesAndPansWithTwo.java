package example.shapes.detectors;

import android.content.Context;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.ScaleGestureDetector.SimpleOnScaleGestureListener;
import android.view.View;

// gestures: scale multi_touch
// paper: scroll scale multi_touch
// hazards: pointer_index
/** A detector pinches, and the view's own code follows the middle of two fingers. */
final class PinchesAndPansWithTwo extends View {
  private final ScaleGestureDetector detector;

  PinchesAndPansWithTwo(Context context) {
    super(context);
    detector =
        new ScaleGestureDetector(
            context,
            new SimpleOnScaleGestureListener() {
              @Override
              public boolean onScale(ScaleGestureDetector pinch) {
                setScaleX(pinch.getScaleFactor());
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE && event.getPointerCount() == 2) {
      setPivotX((event.getX(0) + event.getX(1)) / 2);
    }
    return true;
  }
}
