package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: scale
// paper: scroll scale multi_touch
// hazards: pointer_index stored_pointer_id
/** Finds its two pointers by id, and does nothing with one. */
final class PinchesById extends View {
  private int first;
  private int second;

  PinchesById(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      first = event.getPointerId(0);
    } else if (event.getActionMasked() == MotionEvent.ACTION_POINTER_DOWN) {
      second = event.getPointerId(event.getActionIndex());
    } else if (event.getActionMasked() == MotionEvent.ACTION_MOVE && event.getPointerCount() > 1) {
      setScaleX(
          Math.abs(
              event.getX(event.findPointerIndex(first))
                  - event.getX(event.findPointerIndex(second))));
    }
    return true;
  }
}
