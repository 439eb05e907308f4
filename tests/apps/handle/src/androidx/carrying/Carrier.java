package androidx.carrying;

import android.content.Context;
import android.graphics.Color;
import android.view.MotionEvent;
import android.widget.FrameLayout;

/** Takes a touch from its child once it is told to, as an ItemTouchHelper does. */
public final class Carrier extends FrameLayout {
  private static final int FULL = 255;

  private boolean isStarted;

  public Carrier(Context context) {
    super(context);
  }

  public boolean start() {
    isStarted = true;
    return true;
  }

  @Override
  public boolean onInterceptTouchEvent(MotionEvent event) {
    return isStarted && event.getActionMasked() == MotionEvent.ACTION_MOVE;
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      int red = Math.round(FULL * event.getX() / getWidth());
      setBackgroundColor(Color.rgb(red, Math.round(FULL * event.getY() / getHeight()), 0));
    }
    return true;
  }
}
