package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: click scroll
// paper: scroll scale
/** A flag tells a tap from the end of a pan. */
final class PansOrTaps extends View {
  private float downX;
  private boolean moved;

  PansOrTaps(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    switch (event.getActionMasked()) {
      case MotionEvent.ACTION_DOWN:
        downX = event.getX();
        moved = false;
        break;
      case MotionEvent.ACTION_MOVE:
        if (Math.abs(event.getX() - downX) > 16) {
          moved = true;
          scrollTo((int) (downX - event.getX()), 0);
        }
        break;
      case MotionEvent.ACTION_UP:
        if (!moved) {
          setAlpha(0);
        }
        break;
      default:
        break;
    }
    return true;
  }
}
