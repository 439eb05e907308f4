package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll drag
// paper: scroll scale
/** A lambda makes the touched view follow the finger. */
final class Follows extends View {
  Follows(Context context) {
    super(context);
    setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
            view.setX(event.getRawX());
          }
          return true;
        });
  }
}
