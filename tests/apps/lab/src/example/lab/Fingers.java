package example.lab;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;

/** A hand-written handler inside a parent that takes the gesture away at the third finger. */
public final class Fingers extends Page {
  @Override
  void build() {
    Thief thief = new Thief(this);
    thief.addView(new Pad(this));
    fillWith(thief);
  }

  @Override
  public boolean dispatchTouchEvent(MotionEvent event) {
    return super.dispatchTouchEvent(event);
  }

  private static final class Thief extends FrameLayout {
    Thief(Context context) {
      super(context);
    }

    @Override
    public boolean onInterceptTouchEvent(MotionEvent event) {
      return event.getPointerCount() == 3;
    }
  }

  private final class Pad extends View {
    private Paint paint;

    Pad(Context context) {
      super(context);
    }

    @Override
    protected void onDraw(Canvas canvas) {
      paint = new Paint();
      canvas.drawColor(Color.GREEN);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      paint.setColor(Color.RED); // Null unless a frame has been drawn.
      if (event.getActionMasked() != MotionEvent.ACTION_MOVE) {
        note(MotionEvent.actionToString(event.getAction()).substring("ACTION_".length()));
      }
      if (event.getActionMasked() == MotionEvent.ACTION_UP) {
        try {
          event.getX(1);
        } catch (IllegalArgumentException asOnAPhone) {
          note("caught");
        }
      }
      return true;
    }
  }
}
