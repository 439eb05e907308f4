package example.upsets;

import android.os.Bundle;

/** There is a stroke width for a finger, and none for a stylus. */
public class PenWidth extends Page {
  private final int[] widths = mended ? new int[] {0, 8, 2, 2, 2} : new int[] {0, 8};

  @Override
  void build(Bundle saved) {
    card("Paper")
        .setOnTouchListener(
            (paper, event) -> {
              paper.setMinimumWidth(widths[event.getToolType(0)] + (int) event.getX());
              return true;
            });
  }

  /** The twin. */
  public static final class Mended extends PenWidth {}
}
