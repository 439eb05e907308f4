package example.glitches;

import android.widget.CheckBox;

/** The box is told not to save its state. */
public final class LostChoice extends Page {
  @Override
  void build() {
    CheckBox box = new CheckBox(this);
    box.setText("Gift wrap");
    box.setId(android.R.id.checkbox);
    box.setSaveEnabled(Twin.FIXED);
    column.addView(box);
  }
}
