package example.shapes.handwritten;

import android.content.Context;
import android.graphics.Canvas;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: scroll scale
/** DOWN only notes where the move starts. */
final class Pans extends View {
  private float lastX;
  private float offset;

  Pans(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      offset += event.getX() - lastX;
      invalidate();
    }
    lastX = event.getX();
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.translate(offset, 0);
  }
}
