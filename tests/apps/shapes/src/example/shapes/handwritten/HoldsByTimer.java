package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: long_click
// paper: scroll scale
/** DOWN starts a timer that UP cancels. */
final class HoldsByTimer extends View {
  private final Runnable held = () -> setAlpha(0);

  HoldsByTimer(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      postDelayed(held, 600);
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      removeCallbacks(held);
    }
    return true;
  }
}
