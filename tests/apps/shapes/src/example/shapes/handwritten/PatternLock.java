package example.shapes.handwritten;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.view.MotionEvent;
import android.view.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

// gestures: scroll shape
// paper: scroll scale
/** Collects the cells that the finger crosses, and checks them on UP. */
final class PatternLock extends View {
  private final List<Integer> cells = new ArrayList<>();

  PatternLock(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      int cell = cellAt(event.getX(), event.getY());
      if (!cells.contains(cell)) {
        cells.add(cell);
        invalidate();
      }
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      setActivated(cells.equals(Arrays.asList(0, 1, 2)));
      cells.clear();
    }
    return true;
  }

  private int cellAt(float x, float y) {
    return (int) (3 * y / getHeight()) * 3 + (int) (3 * x / getWidth());
  }

  @Override
  protected void onDraw(Canvas canvas) {
    for (int cell : cells) {
      canvas.drawPoint(cell % 3, cell / 3, new Paint());
    }
  }
}
