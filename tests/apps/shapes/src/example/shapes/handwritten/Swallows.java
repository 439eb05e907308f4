package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures:
// paper: scroll scale
/** Swallows every event. */
final class Swallows extends View {
  Swallows(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return true;
  }
}
