package example.vault.zoom;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import android.widget.TextView;

public class ZoomView extends View {
  private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
  private final GestureDetector flings;
  private final ScaleGestureDetector pinches;
  private float scale = 1;

  public ZoomView(Context context, TextView status) {
    super(context);
    paint.setColor(0xff3556d8);
    flings =
        new GestureDetector(
            context,
            new GestureDetector.SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent from, MotionEvent to, float vx, float vy) {
                status.setText(vx > 0 ? "Flung right" : "Flung left");
                return true;
              }
            });
    pinches =
        new ScaleGestureDetector(
            context,
            new ScaleGestureDetector.SimpleOnScaleGestureListener() {
              @Override
              public boolean onScale(ScaleGestureDetector detector) {
                scale *= detector.getScaleFactor();
                status.setText(scale > 1 ? "Zoomed in" : "Zoomed out");
                invalidate();
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    pinches.onTouchEvent(event);
    flings.onTouchEvent(event);
    return true;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawCircle(getWidth() / 2f, getHeight() / 2f, 120 * scale, paint);
  }
}
