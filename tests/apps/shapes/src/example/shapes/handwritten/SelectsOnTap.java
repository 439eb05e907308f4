package example.shapes.handwritten;

import android.content.Context;
import android.graphics.Canvas;
import android.view.MotionEvent;
import android.view.View;

// gestures: click scroll
// paper: scroll scale
/** Pans, and selects whatever a tap hits. */
final class SelectsOnTap extends View {
  private boolean selected;

  SelectsOnTap(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      setScrollX((int) event.getX());
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP && event.getY() < 100) {
      selected = true;
      invalidate();
    }
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawColor(selected ? -1 : 0);
  }
}
