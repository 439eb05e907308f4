package example.glitches;

import android.view.MotionEvent;

/** The button dims under a finger, and only a lift brings it back. */
public final class DimmedButton extends Page {
  @Override
  void build() {
    button("Play", () -> {})
        .setOnTouchListener(
            (view, event) -> {
              int action = event.getActionMasked();
              if (action == MotionEvent.ACTION_DOWN) {
                view.setAlpha(0.3f);
              } else if (action == MotionEvent.ACTION_UP
                  || Twin.FIXED && action == MotionEvent.ACTION_CANCEL) {
                view.setAlpha(1);
              }
              return true;
            });
  }
}
