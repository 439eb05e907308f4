package example.lookalikes;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.view.MotionEvent;
import android.view.View;

/** Where it zooms depends on how the fingers lie, so a twist leaves a picture of its own. */
final class Zoom extends View {
  private final Paint paint = new Paint();
  private float radius = 20;
  private float focus = 20;

  Zoom(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getPointerCount() > 1) {
      float span = (float) Math.hypot(event.getX(1) - event.getX(), event.getY(1) - event.getY());
      radius = span / 4;
      focus = Math.abs(event.getY(1) - event.getY()) / 4;
      invalidate();
    }
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawCircle(getWidth() / 2f, focus, radius, paint);
  }
}
