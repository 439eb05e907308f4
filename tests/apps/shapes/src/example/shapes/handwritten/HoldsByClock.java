package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: long_click
// paper: scroll scale
/** Measures how long the finger was down. */
final class HoldsByClock extends View {
  HoldsByClock(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_UP
        && event.getEventTime() - event.getDownTime() > 600) {
      setAlpha(0);
    }
    return true;
  }
}
