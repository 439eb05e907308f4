package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.widget.ListView;

// gestures: click scroll fling
// paper: scroll fling scale
// hazards: intercepts list_position
/** Takes a list position in its handler. */
final class PicksRow extends ListView {
  PicksRow(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      setSelection(pointToPosition((int) event.getX(), (int) event.getY()));
    }
    return super.onTouchEvent(event);
  }
}
