package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: long_click double_tap
/** The double-tap listener is another object, set afterwards. */
final class SecondListener extends View {
  private final GestureDetector detector;

  SecondListener(Context context) {
    super(context);
    detector =
        new GestureDetector(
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

          @Override
          public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
            setAlpha(vx);
            return true;
          }
        });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
