package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: multi_touch
// paper: scroll scale multi_touch
// hazards: pointer_index
/** An angle between two pointers is no pinch. */
final class Rotates extends View {
  Rotates(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getPointerCount() == 2) {
      setRotation(
          (float)
              Math.toDegrees(
                  Math.atan2(event.getY(1) - event.getY(0), event.getX(1) - event.getX(0))));
    }
    return true;
  }
}
