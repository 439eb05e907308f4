package example.claims;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

/** Takes a tap only in a patch that is not drawn, and only once a button has armed it. */
final class Corner extends View {
  boolean isArmed;

  Corner(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (isArmed && event.getActionMasked() == MotionEvent.ACTION_UP) {
      float x = event.getX();
      float y = event.getY();
      if (x > 90 && x < 110 && y > 30 && y < 50) {
        setContentDescription("found");
      }
    }
    return true;
  }
}
