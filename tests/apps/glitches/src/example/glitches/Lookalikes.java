package example.glitches;

import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Path;
import android.graphics.PointF;
import android.view.MotionEvent;
import android.view.View;
import android.widget.Button;
import android.widget.TextView;

/** Each of these could pass for a glitch, and is meant to be as it is. */
public final class Lookalikes extends Page {
  private final Paint paint = new Paint();
  private int count;

  @Override
  void build() {
    TextView total = text("Total: 0");
    button("One more", () -> total.setText("Total: " + ++count));
    column.addView(latch(), -1, 120);
    column.addView(picker(), -1, 500);
    column.addView(pad(), -1, 500);
  }

  /** It uses the pressed state to show that it is on. */
  private View latch() {
    Button latch = new Button(this);
    latch.setText("Mute");
    latch.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            view.setPressed(!view.isPressed());
          }
          return true;
        });
    return latch;
  }

  /** Its cursor comes to whichever finger is first. */
  private View picker() {
    PointF cursor = new PointF(100, 100);
    return new View(this) {
      @Override
      public boolean onTouchEvent(MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
          cursor.set(event.getX(), event.getY());
          invalidate();
        }
        return true;
      }

      @Override
      protected void onDraw(Canvas canvas) {
        canvas.drawCircle(cursor.x, cursor.y, 30, paint);
      }
    };
  }

  /** What was drawn stays, however the touch ends. */
  private View pad() {
    Path ink = new Path();
    return new View(this) {
      @Override
      public boolean onTouchEvent(MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
          ink.addCircle(event.getX(), event.getY(), 20, Path.Direction.CW);
          invalidate();
        }
        return true;
      }

      @Override
      protected void onDraw(Canvas canvas) {
        canvas.drawPath(ink, paint);
      }
    };
  }
}
