package example.shapes.builtin;

import android.app.Activity;
import android.gesture.GestureOverlayView;
import android.os.Bundle;

// gestures: shape
// paper: multi_touch
/** Listens to an overlay. */
public final class Overlay extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    GestureOverlayView overlay = new GestureOverlayView(this);
    overlay.addOnGesturePerformedListener(
        (view, gesture) -> setTitle("drawn " + gesture.getLength()));
    setContentView(overlay);
  }
}
