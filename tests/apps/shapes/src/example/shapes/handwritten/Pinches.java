package example.shapes.handwritten;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Matrix;
import android.graphics.PointF;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll scale
// paper: scroll scale multi_touch
// hazards: pointer_index
/** The usual hand-written zoom: a mode, a spacing and a midpoint. */
final class Pinches extends View {
  private final Matrix matrix = new Matrix();
  private final PointF start = new PointF();
  private final PointF middle = new PointF();
  private float startSpacing;
  private boolean zooming;

  Pinches(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    switch (event.getAction() & MotionEvent.ACTION_MASK) {
      case MotionEvent.ACTION_DOWN:
        start.set(event.getX(), event.getY());
        zooming = false;
        break;
      case MotionEvent.ACTION_POINTER_DOWN:
        startSpacing = spacing(event);
        middle.set((event.getX(0) + event.getX(1)) / 2, (event.getY(0) + event.getY(1)) / 2);
        zooming = true;
        break;
      case MotionEvent.ACTION_MOVE:
        if (zooming) {
          float scale = spacing(event) / startSpacing;
          matrix.setScale(scale, scale, middle.x, middle.y);
        } else {
          matrix.setTranslate(event.getX() - start.x, event.getY() - start.y);
        }
        break;
      default:
        break;
    }
    invalidate();
    return true;
  }

  private static float spacing(MotionEvent event) {
    float x = event.getX(0) - event.getX(1);
    float y = event.getY(0) - event.getY(1);
    return (float) Math.sqrt(x * x + y * y);
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.concat(matrix);
  }
}
