package example.upsets;

import android.os.Bundle;
import android.view.MotionEvent;

/** A wheel counts the zoom down to zero, and then divides by it. */
public class WheelZoom extends Page {
  private int zoom = 3;

  @Override
  void build(Bundle saved) {
    card("Map")
        .setOnGenericMotionListener(
            (map, event) -> {
              zoom =
                  Math.max(
                      mended ? 1 : 0, zoom + (int) event.getAxisValue(MotionEvent.AXIS_VSCROLL));
              map.setMinimumWidth(600 / zoom);
              return true;
            });
    button("Reset", () -> zoom = 3);
  }

  /** The twin. */
  public static final class Mended extends WheelZoom {}
}
