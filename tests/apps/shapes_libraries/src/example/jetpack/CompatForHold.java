package example.jetpack;

import android.content.Context;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;
import androidx.core.view.GestureDetectorCompat;

// gestures: long_click double_tap
/** One of two users of the compatibility wrapper. */
final class CompatForHold extends View {
  private final GestureDetectorCompat detector;

  CompatForHold(Context context) {
    super(context);
    detector =
        new GestureDetectorCompat(
            context,
            new SimpleOnGestureListener() {
              @Override
              public void onLongPress(MotionEvent event) {
                setAlpha(0);
              }
            });
    detector.setOnDoubleTapListener(
        new SimpleOnGestureListener() {
          @Override
          public boolean onDoubleTap(MotionEvent event) {
            setAlpha(1);
            return true;
          }
        });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
