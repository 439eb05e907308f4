package example.shapes.detectors;

import android.content.Context;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.ScaleGestureDetector.SimpleOnScaleGestureListener;
import android.view.View;

// gestures: scale
// paper:
/** Its listener only lets the detector go on, and the handler asks for the result. */
final class AsksForScale extends View {
  private final ScaleGestureDetector detector;

  AsksForScale(Context context) {
    super(context);
    detector = new ScaleGestureDetector(context, new SimpleOnScaleGestureListener());
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    if (detector.isInProgress()) {
      setScaleY(detector.getScaleFactor());
    }
    return true;
  }
}
