package example.lookalikes;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

/** Has code that only a long pull and its return run, as a circle's do. That makes no shape. */
abstract class Tray extends View {
  static final class Wide extends Tray {
    Wide(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      return isEnabled() && super.onTouchEvent(event);
    }
  }

  private float from;
  private boolean wasOpen;

  Tray(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      from = event.getX();
      wasOpen = false;
    } else if (event.getX() - from > 40) {
      wasOpen = true;
      setSelected(true);
    } else if (wasOpen && event.getX() < from - 20) {
      setSelected(false);
    }
    return true;
  }
}
