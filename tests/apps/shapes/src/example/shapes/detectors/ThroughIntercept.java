package example.shapes.detectors;

import android.content.Context;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.ScaleGestureDetector.SimpleOnScaleGestureListener;
import android.widget.FrameLayout;

// gestures: scale
// hazards: intercepts
/** Watches its children's events, and has no onTouchEvent. */
final class ThroughIntercept extends FrameLayout {
  private final ScaleGestureDetector detector;

  ThroughIntercept(Context context) {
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
  public boolean onInterceptTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    return detector.isInProgress();
  }
}
