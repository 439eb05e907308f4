package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Path;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;

/** Historical samples are read by pointer id instead of by index. */
public final class HistoryById extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(new Sketch(this));
  }

  private static final class Sketch extends View {
    private final Path ink = new Path();
    private final Paint pen = new Paint();

    Sketch(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      for (int index = 0; index < event.getPointerCount(); index++) {
        int pointer = Twin.FIXED ? index : event.getPointerId(index);
        for (int past = 0; past < event.getHistorySize(); past++) {
          dot(event.getHistoricalX(pointer, past), event.getHistoricalY(pointer, past));
        }
        dot(event.getX(index), event.getY(index));
      }
      if (event.getActionMasked() == MotionEvent.ACTION_UP) {
        ink.reset();
      }
      return true;
    }

    @Override
    protected void onDraw(Canvas canvas) {
      canvas.drawPath(ink, pen);
    }

    private void dot(float x, float y) {
      ink.addCircle(x, y, 6, Path.Direction.CW);
      invalidate();
    }
  }
}
