package example.pinch;

import android.content.Context;
import android.graphics.Matrix;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;

/** Crashes when pinched, and only then: its matrix is never created. */
final class PhotoView extends View {
  private final ScaleGestureDetector detector;
  private Matrix zoom;

  PhotoView(Context context) {
    super(context);
    detector =
        new ScaleGestureDetector(
            context,
            new ScaleGestureDetector.SimpleOnScaleGestureListener() {
              @Override
              public boolean onScale(ScaleGestureDetector pinch) {
                return zoom.postScale(pinch.getScaleFactor(), pinch.getScaleFactor());
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
