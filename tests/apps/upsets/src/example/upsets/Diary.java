package example.upsets;

import android.content.Intent;
import android.content.res.Configuration;
import android.os.Bundle;

/** Shows what it has been through. It has no fault. */
public final class Diary extends Page {
  private static int created;

  @Override
  void build(Bundle saved) {
    Configuration now = getResources().getConfiguration();
    boolean dark =
        (now.uiMode & Configuration.UI_MODE_NIGHT_MASK) == Configuration.UI_MODE_NIGHT_YES;
    card(
        String.format(
            "depth=%d created=%d saved=%b dark=%b font=%.1f wide=%b",
            getIntent().getIntExtra("depth", 0),
            ++created,
            saved != null,
            dark,
            now.fontScale,
            now.smallestScreenWidthDp > 500));
    button("Deeper", () -> startActivity(new Intent(this, Diary.class).putExtra("depth", 1)));
  }
}
