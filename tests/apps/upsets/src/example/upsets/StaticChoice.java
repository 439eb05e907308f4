package example.upsets;

import android.os.Bundle;
import android.widget.CheckBox;

/** The saved state says that there is a choice, which only a static field holds. */
public class StaticChoice extends Page {
  private static String choice;
  private boolean hasChosen;

  @Override
  void build(Bundle saved) {
    CheckBox box = new CheckBox(this);
    box.setText("Gift wrap");
    box.setOnClickListener(
        view -> {
          hasChosen = true;
          choice = "wrapped";
        });
    column.addView(box);
    hasChosen = saved != null && saved.getBoolean("has chosen");
    if (hasChosen && (!mended || choice != null)) {
      setTitle(choice.trim());
    }
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putBoolean("has chosen", hasChosen);
  }

  /** The twin. */
  public static final class Mended extends StaticChoice {}
}
