package example.shapes.detectors;

import android.content.Context;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.ScaleGestureDetector.SimpleOnScaleGestureListener;
import android.view.View;

// gestures: scale
/** The listener and the detector pass through parameters, returns and an alias. */
final class ThroughCalls extends View {
  private ScaleGestureDetector first;
  private ScaleGestureDetector alias;

  ThroughCalls(Context context) {
    super(context);
    keep(detectorFor(listener()));
    alias = first;
  }

  private SimpleOnScaleGestureListener listener() {
    return new SimpleOnScaleGestureListener() {
      @Override
      public boolean onScale(ScaleGestureDetector pinch) {
        setScaleX(pinch.getScaleFactor());
        return true;
      }
    };
  }

  private ScaleGestureDetector detectorFor(SimpleOnScaleGestureListener listener) {
    return new ScaleGestureDetector(getContext(), listener);
  }

  private void keep(ScaleGestureDetector detector) {
    first = detector;
  }

  private static boolean feed(ScaleGestureDetector detector, MotionEvent event) {
    return detector.onTouchEvent(event);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return feed(alias, event);
  }
}
