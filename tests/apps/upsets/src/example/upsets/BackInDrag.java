package example.upsets;

import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;

/** Back puts the shadow away, and the finger that is still down moves it. */
@SuppressWarnings("deprecation")
public class BackInDrag extends Page {
  private View shadow;

  @Override
  void build(Bundle saved) {
    card("Card").setOnTouchListener(this::drag);
  }

  private boolean drag(View card, MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      shadow = new View(this);
    } else if (action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_CANCEL) {
      shadow = null;
    } else if (!mended || shadow != null) {
      shadow.setTranslationY(event.getY());
    }
    return true;
  }

  @Override
  public void onBackPressed() {
    if (shadow == null) {
      super.onBackPressed();
    }
    shadow = null;
  }

  /** The twin. */
  public static final class Mended extends BackInDrag {}
}
