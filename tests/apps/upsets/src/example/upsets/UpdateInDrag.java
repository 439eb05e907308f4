package example.upsets;

import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import java.util.ArrayList;
import java.util.List;

/** A sync replaces the list while a finger carries one of its items. */
public class UpdateInDrag extends Page {
  private final List<String> items = new ArrayList<>();
  private String carried;

  @Override
  void build(Bundle saved) {
    items.add("Item");
    card("Item").setOnTouchListener(this::drag);
    button("Sync", () -> handler.postDelayed(() -> items.set(0, items.get(0) + "!"), 550));
  }

  private boolean drag(View card, MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      carried = items.get(0);
    } else if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
      card.setTranslationX(event.getX() / 100);
      if (!mended || items.contains(carried)) {
        items.set(items.indexOf(carried), carried);
      }
    }
    return true;
  }

  /** The twin. */
  public static final class Mended extends UpdateInDrag {}
}
