package example.jetpack;

import android.content.Context;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;
import androidx.core.view.GestureDetectorCompat;

// gestures: fling
// paper: long_click fling
/** One of two users of the compatibility wrapper. */
final class CompatForFling extends View {
  private final GestureDetectorCompat detector;

  CompatForFling(Context context) {
    super(context);
    detector =
        new GestureDetectorCompat(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
                setAlpha(vx);
                return true;
              }

              @Override
              public void onLongPress(MotionEvent event) {
                setAlpha(0);
              }
            });
    detector.setIsLongpressEnabled(false);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
