package example.glitches;

import android.view.MotionEvent;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A cancelled drag never ends, so the panel keeps every later touch from its button. */
public final class DeafPanel extends Page {
  private boolean isDragging;
  private boolean isBlocking;
  private int taps;

  @Override
  void build() {
    LinearLayout page = column;
    column =
        new LinearLayout(this) {
          @Override
          public boolean onInterceptTouchEvent(MotionEvent event) {
            return isBlocking;
          }

          @Override
          public boolean onTouchEvent(MotionEvent event) {
            int action = event.getActionMasked();
            isBlocking |= isDragging && action == MotionEvent.ACTION_CANCEL && !Twin.FIXED;
            isDragging = action == MotionEvent.ACTION_MOVE && event.getY() != 0;
            return true;
          }
        };
    page.addView(column, -1, -1);
    TextView count = text("Taps: 0");
    button("Count", () -> count.setText("Taps: " + ++taps));
  }
}
