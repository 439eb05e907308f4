package example.glitches;

import android.graphics.PointF;
import android.view.MotionEvent;

/** It follows the middle of the fingers, which a second finger moves by landing. */
public final class JumpAtLanding extends Page {
  private final PointF last = new PointF();
  private int fingers;

  @Override
  void build() {
    column.addView(
        new Chart(this) {
          @Override
          public boolean onTouchEvent(MotionEvent event) {
            int count = event.getPointerCount();
            float x = (event.getX() + event.getX(count - 1)) / 2;
            float y = (event.getY() + event.getY(count - 1)) / 2;
            boolean isMove = event.getActionMasked() == MotionEvent.ACTION_MOVE;
            if (isMove ? count == fingers : count > fingers && count > 1 && !Twin.FIXED) {
              pan.offset(x - last.x, y - last.y);
              invalidate();
            }
            last.set(x, y);
            fingers = count;
            return true;
          }
        },
        -1,
        -1);
  }
}
