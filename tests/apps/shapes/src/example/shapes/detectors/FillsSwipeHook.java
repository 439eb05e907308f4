package example.shapes.detectors;

import android.content.Context;
import android.view.View;

// gestures: fling
// paper: double_tap fling
/** Fills one hook of a shared listener. */
final class FillsSwipeHook extends View {
  FillsSwipeHook(Context context) {
    super(context);
    setOnTouchListener(
        new SwipeListener(context) {
          @Override
          void onSwipeRight() {
            setAlpha(0);
          }
        });
  }
}
