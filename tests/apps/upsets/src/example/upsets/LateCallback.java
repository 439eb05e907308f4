package example.upsets;

import android.os.Bundle;
import android.widget.TextView;

/** A load ends half a second later, on a page that may have been put away. */
public class LateCallback extends Page {
  private TextView page;

  @Override
  void build(Bundle saved) {
    TextView inbox = card("Inbox");
    button(
        "Load",
        () -> {
          handler.postDelayed(() -> page = inbox, 150);
          handler.postDelayed(this::show, 500);
        });
    button("Options", () -> page = null);
  }

  private void show() {
    if (!mended || page != null) {
      page.setAlpha(1);
    }
  }

  /** The twin. */
  public static final class Mended extends LateCallback {}
}
