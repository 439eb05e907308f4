package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures:
// paper: scroll scale multi_touch
// hazards: pointer_index history
/** Reads a second pointer and the history to no effect, which can still crash. */
final class ReadsInVain extends View {
  ReadsInVain(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    event.getX(1);
    event.getHistoricalY(0);
    return true;
  }
}
