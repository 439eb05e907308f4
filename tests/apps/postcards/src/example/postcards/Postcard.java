package example.postcards;

import android.content.Context;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;

/** Crashes when pinched. */
final class Postcard extends Scenery {
  private final ScaleGestureDetector detector;

  Postcard(Context context) {
    super(context);
    detector =
        new ScaleGestureDetector(
            context,
            new ScaleGestureDetector.SimpleOnScaleGestureListener() {
              @Override
              public boolean onScale(ScaleGestureDetector pinch) {
                throw new IllegalStateException("zoomed before the full picture was loaded");
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
