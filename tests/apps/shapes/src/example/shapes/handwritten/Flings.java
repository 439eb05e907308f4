package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.VelocityTracker;
import android.view.View;

// gestures: fling
// paper: scroll scale
/** A velocity reaches an effect. */
final class Flings extends View {
  private final VelocityTracker tracker = VelocityTracker.obtain();

  Flings(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    tracker.addMovement(event);
    if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      tracker.computeCurrentVelocity(1000);
      if (Math.abs(tracker.getXVelocity()) > 500) {
        setAlpha(0);
      }
    }
    return true;
  }
}
