package example.claims;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

/** Takes a tap only under another app's window, which cannot be brought about. */
final class Sealed extends View {
  Sealed(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if ((event.getFlags() & MotionEvent.FLAG_WINDOW_IS_OBSCURED) != 0) {
      setContentDescription("obscured");
    }
    return true;
  }
}
