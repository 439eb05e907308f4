package example.glitches;

import android.graphics.Color;
import android.view.MotionEvent;
import android.view.View;

/** The card springs back on a lift, but hangs where it is on a cancel. */
public final class HangingCard extends Page {
  private float downX;

  @Override
  void build() {
    View card = new View(this);
    card.setBackgroundColor(Color.BLUE);
    card.setOnTouchListener(
        (view, event) -> {
          int action = event.getActionMasked();
          if (action == MotionEvent.ACTION_DOWN) {
            downX = event.getRawX();
          } else if (action == MotionEvent.ACTION_MOVE && event.getPointerId(0) == 0) {
            view.setTranslationX(event.getRawX() - downX);
          } else if (action == MotionEvent.ACTION_UP
              || Twin.FIXED && action == MotionEvent.ACTION_CANCEL) {
            view.animate().translationX(0);
          }
          return true;
        });
    column.addView(card, -1, 300);
  }
}
