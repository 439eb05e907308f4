package example.reported;

import android.os.Bundle;
import android.widget.ListView;

/**
 * After a turn, the page that lies under the open note has no views, and reads one on the next
 * turn. From https://github.com/federicoiosue/Omni-Notes/issues/815
 */
public class BackStackSave extends Page {
  private ListView notes;
  private boolean showsNote;

  @Override
  void build(Bundle saved) {
    show(saved != null && saved.getBoolean("note"));
  }

  private void show(boolean note) {
    showsNote = note;
    column.removeAllViews();
    if (note) {
      row("Buy milk");
      button("Done", () -> show(false));
    } else {
      notes = list(numbered("Note", 3));
      notes.setOnItemClickListener((all, row, position, id) -> show(true));
    }
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putBoolean("note", showsNote);
    if (notes != null || !mended) {
      state.putInt("top", notes.getFirstVisiblePosition());
    }
  }

  /** The twin. */
  public static final class Mended extends BackStackSave {}
}
