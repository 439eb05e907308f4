package example.glitches;

import android.graphics.Color;
import android.graphics.PointF;
import android.view.MotionEvent;
import android.view.View;

/** The tile puts its middle under the finger, wherever it was grabbed. */
public final class GrabbedByMiddle extends Page {
  private final PointF grip = new PointF(100, 100);

  @Override
  void build() {
    View tile = new View(this);
    tile.setBackgroundColor(Color.BLUE);
    tile.setTranslationX(250);
    tile.setTranslationY(500);
    tile.setOnTouchListener(
        (view, event) -> {
          int action = event.getActionMasked();
          if (action == MotionEvent.ACTION_DOWN && Twin.FIXED) {
            grip.set(event.getX(), event.getY());
          } else if (action == MotionEvent.ACTION_MOVE && event.getPointerId(0) == 0) {
            view.setX(Math.max(0, Math.min(view.getX() + event.getX() - grip.x, 500)));
            view.setY(Math.max(200, Math.min(view.getY() + event.getY() - grip.y, 1200)));
          }
          return true;
        });
    column.addView(tile, 200, 200);
  }
}
