package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: click
// paper: scroll scale
/** Reads coordinates, but only UP does anything. */
final class OnlyUp extends View {
  private float lastX;

  OnlyUp(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    lastX = event.getX();
    if (event.getActionMasked() == MotionEvent.ACTION_UP) {
      setAlpha(lastX);
    }
    return true;
  }
}
