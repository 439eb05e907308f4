package example.shapes.handwritten;

import android.content.Context;
import android.os.SystemClock;
import android.view.MotionEvent;
import android.view.View;

// gestures: double_tap
// paper: scroll scale
/** Measures the time since the last tap. */
final class DoubleTapsByClock extends View {
  private long lastTap;

  DoubleTapsByClock(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      long now = SystemClock.uptimeMillis();
      if (now - lastTap < 300) {
        setAlpha(0);
      }
      lastTap = now;
    }
    return true;
  }
}
