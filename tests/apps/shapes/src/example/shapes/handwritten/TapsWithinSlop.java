package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: click
// paper: scroll scale
/** Watches the distance only to rule out a tap. */
final class TapsWithinSlop extends View {
  private float downX;
  private float downY;

  TapsWithinSlop(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      downX = event.getX();
      downY = event.getY();
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP
        && Math.hypot(event.getX() - downX, event.getY() - downY) < 16) {
      setAlpha(0);
    }
    return true;
  }
}
