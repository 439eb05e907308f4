package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: scroll scale multi_touch
// hazards: pointer_index stored_pointer_id
/** Uses the multi-touch calls only to follow one finger. */
final class ActivePointer extends View {
  private int active;
  private float lastY;

  ActivePointer(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    switch (event.getActionMasked()) {
      case MotionEvent.ACTION_DOWN:
      case MotionEvent.ACTION_POINTER_DOWN:
        active = event.getPointerId(event.getActionIndex());
        lastY = event.getY(event.getActionIndex());
        break;
      case MotionEvent.ACTION_MOVE:
        float y = event.getY(event.findPointerIndex(active));
        scrollBy(0, (int) (lastY - y));
        lastY = y;
        break;
      case MotionEvent.ACTION_POINTER_UP:
        int other = event.getActionIndex() == 0 ? 1 : 0;
        active = event.getPointerId(other);
        lastY = event.getY(other);
        break;
      default:
        break;
    }
    return true;
  }
}
