package example.shapes.detectors;

import android.content.Context;
import android.view.View;

// gestures: double_tap
// paper: double_tap fling
/** Fills the other hook of a shared listener. */
final class FillsDoubleHook extends View {
  FillsDoubleHook(Context context) {
    super(context);
    setOnTouchListener(
        new SwipeListener(context) {
          @Override
          void onDoubleClick() {
            setAlpha(0);
          }
        });
  }
}
