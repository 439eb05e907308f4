package example.shapes.builtin;

import android.content.Context;
import android.view.MotionEvent;
import android.widget.ScrollView;

// gestures:
// paper: scroll fling scale
/** Never lets its superclass scroll. */
final class LockedScroller extends ScrollView {
  LockedScroller(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return false;
  }
}
