package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: scroll scale
/** DOWN lifts the row under the finger and UP drops it, so a tap changes nothing. */
final class GrabsRow extends View {
  private int held = -1;

  GrabsRow(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    int action = event.getActionMasked();
    int row = (int) event.getY() / 48;
    if (action == MotionEvent.ACTION_DOWN && event.getX() < 48) {
      held = row;
      setElevation(row);
    } else if (action == MotionEvent.ACTION_MOVE && held >= 0) {
      setPivotY(event.getY());
    } else if (action == MotionEvent.ACTION_UP && held >= 0) {
      setContentDescription(held + " to " + row);
      held = -1;
    }
    return true;
  }
}
