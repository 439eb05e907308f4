package example.glitches;

import android.graphics.PointF;
import android.view.MotionEvent;

/** When the first finger lifts, the next move is measured from where that one was. */
public final class JumpAtLift extends Page {
  private final PointF last = new PointF();

  @Override
  void build() {
    column.addView(
        new Chart(this) {
          @Override
          public boolean onTouchEvent(MotionEvent event) {
            int action = event.getActionMasked();
            if (action == MotionEvent.ACTION_MOVE) {
              pan.offset(event.getX() - last.x, event.getY() - last.y);
              invalidate();
            }
            boolean firstLifts =
                action == MotionEvent.ACTION_POINTER_UP && event.getActionIndex() == 0;
            int index = Twin.FIXED && firstLifts ? 1 : 0;
            last.set(event.getX(index), event.getY(index));
            return true;
          }
        },
        -1,
        -1);
  }
}
