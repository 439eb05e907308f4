package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: multi_touch
// paper: scroll scale multi_touch
/** Acts when a third finger lands. */
final class ThreeFingers extends View {
  ThreeFingers(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_POINTER_DOWN
        && event.getPointerCount() == 3) {
      setAlpha(0);
    }
    return true;
  }
}
