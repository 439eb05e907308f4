package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: double_tap fling
/** The paper's Figure 3: a detector in a field, fed by onTouchEvent. */
final class InField extends View {
  private final GestureDetector detector;

  InField(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
                setAlpha(vx);
                return true;
              }

              @Override
              public boolean onDoubleTap(MotionEvent event) {
                setAlpha(0);
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    return super.onTouchEvent(event);
  }
}
