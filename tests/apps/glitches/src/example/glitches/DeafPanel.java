package example.glitches;

import android.view.MotionEvent;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A cancelled drag never ends, so the panel keeps every later touch from its button. */
public final class DeafPanel extends Page {
  private boolean isDragging;
  private boolean isMine;
  private float downX;
  private int taps;

  @Override
  void build() {
    LinearLayout page = column;
    column =
        new LinearLayout(this) {
          @Override
          public boolean onInterceptTouchEvent(MotionEvent event) {
            if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
              downX = event.getX();
              isMine = false;
            } else if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
              isDragging = isMine = Math.abs(event.getX() - downX) > 20;
            }
            return isDragging;
          }

          @Override
          public boolean onTouchEvent(MotionEvent event) {
            int action = event.getActionMasked();
            if (isMine && action == MotionEvent.ACTION_UP
                || Twin.FIXED && action == MotionEvent.ACTION_CANCEL) {
              isDragging = false;
            }
            return true;
          }
        };
    page.addView(column, -1, -1);
    TextView count = text("Taps: 0");
    button("Count", () -> count.setText("Taps: " + ++taps));
  }
}
