package example.shapes.handwritten;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Path;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: scroll scale
/** Collects a path only to draw it. */
final class Trail extends View {
  private final Path path = new Path();

  Trail(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      path.lineTo(event.getX(), event.getY());
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      path.reset();
    }
    invalidate();
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawPath(path, new Paint());
  }
}
