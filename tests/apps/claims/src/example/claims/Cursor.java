package example.claims;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.view.MotionEvent;
import android.view.View;

/** Follows the first finger. The same code runs for every event, so only effects tell. */
final class Cursor extends View {
  private final Paint paint = new Paint();
  private float fromX;
  private float fromY;
  private float toX;
  private float toY;

  Cursor(Context context) {
    super(context);
    paint.setStrokeWidth(8);
    paint.setStrokeCap(Paint.Cap.ROUND);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      fromX = event.getX();
      fromY = event.getY();
    }
    toX = event.getX();
    toY = event.getY();
    // A slow line is thicker, as on a canvas with a brush. That makes no fling and no drag.
    float isLine = Math.signum((toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY));
    paint.setStrokeWidth(8 + isLine * (event.getEventTime() - event.getDownTime()) / 200);
    invalidate();
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawLine(fromX, fromY, toX + 1, toY, paint);
  }
}
