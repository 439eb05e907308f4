package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
// paper: scroll scale
/** Ignores MOVE, and compares UP with DOWN. */
final class SwipesOnUp extends View {
  private float downX;
  private final int threshold = getWidth() / 4;

  SwipesOnUp(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      downX = event.getX();
    } else if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      float dx = event.getX() - downX;
      if (dx > threshold) {
        setAlpha(0);
      } else if (dx < -threshold) {
        setRotation(90);
      }
    }
    return true;
  }
}
