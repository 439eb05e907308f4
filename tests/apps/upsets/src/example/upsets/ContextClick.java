package example.upsets;

import android.os.Bundle;

/** A secondary click uses a place that nothing has set. */
public class ContextClick extends Page {
  private String place;

  @Override
  void build(Bundle saved) {
    card("Photo").setOnContextClickListener(photo -> mended || place.isEmpty());
    button("Reset", () -> place = null);
  }

  /** The twin. */
  public static final class Mended extends ContextClick {}
}
