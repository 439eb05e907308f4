package example.glitches;

import android.view.MotionEvent;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.ScrollView;

/** The star misses the cancel that it gets when the page scrolls. */
public final class PressedStar extends Page {
  @Override
  void build() {
    View star =
        new View(this) {
          @Override
          public boolean onTouchEvent(MotionEvent event) {
            int action = event.getActionMasked();
            if (action == MotionEvent.ACTION_DOWN) {
              setPressed(true);
            } else if (action == MotionEvent.ACTION_UP
                || Twin.FIXED && action == MotionEvent.ACTION_CANCEL) {
              setPressed(false);
            }
            return true;
          }
        };
    LinearLayout page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    page.addView(new View(this), 10, 600);
    page.addView(star, 160, 160);
    page.addView(new View(this), 10, 3000);
    ScrollView scroller = new ScrollView(this);
    scroller.addView(page);
    column.addView(scroller);
  }
}
