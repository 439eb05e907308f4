package example.shapes.detectors;

import android.content.Context;
import android.view.ScaleGestureDetector;
import android.view.ScaleGestureDetector.SimpleOnScaleGestureListener;
import android.view.View;

// gestures: scale
/** Its listener is a lambda, which R8 merges with those of other classes. */
final class LambdaForScale extends View {
  LambdaForScale(Context context) {
    super(context);
    ScaleGestureDetector detector =
        new ScaleGestureDetector(
            context,
            new SimpleOnScaleGestureListener() {
              @Override
              public boolean onScale(ScaleGestureDetector pinch) {
                setScaleY(pinch.getScaleFactor());
                return true;
              }
            });
    setOnTouchListener((view, event) -> detector.onTouchEvent(event));
  }
}
