package example.claims;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.view.MotionEvent;
import android.view.View;

/** Takes a tap only on its one dot. A long path runs code too, whatever its shape. */
final class Board extends View {
  private final Paint paint = new Paint();
  private float dotX;
  private float dotY;
  private int moves;

  Board(Context context) {
    super(context);
    paint.setColor(Color.RED);
  }

  @Override
  protected void onSizeChanged(int width, int height, int oldWidth, int oldHeight) {
    dotX = width * 0.87f;
    dotY = height * 0.29f;
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawCircle(dotX, dotY, 14, paint);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      moves = 0;
    } else if (action == MotionEvent.ACTION_MOVE && ++moves > 27) {
      setContentDescription("far");
    } else if (action == MotionEvent.ACTION_UP && moves == 0 && isOnDot(event)) {
      setContentDescription("dot");
    }
    return true;
  }

  private boolean isOnDot(MotionEvent event) {
    return Math.hypot(event.getX() - dotX, event.getY() - dotY) < 14;
  }
}
