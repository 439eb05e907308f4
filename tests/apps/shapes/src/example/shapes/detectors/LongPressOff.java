package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: long_click scroll
/** Its onLongPress can never run. */
final class LongPressOff extends View {
  private final GestureDetector detector;

  LongPressOff(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public void onLongPress(MotionEvent event) {
                setAlpha(0);
              }

              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                scrollBy((int) dx, 0);
                return true;
              }
            });
    detector.setIsLongpressEnabled(false);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
