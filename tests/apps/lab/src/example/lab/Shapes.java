package example.lab;

import android.gesture.GestureOverlayView;

public final class Shapes extends Page {
  @Override
  void build() {
    GestureOverlayView overlay = new GestureOverlayView(this);
    overlay.addOnGesturePerformedListener((view, shape) -> note("shape"));
    fillWith(overlay);
  }
}
