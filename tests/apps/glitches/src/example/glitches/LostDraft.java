package example.glitches;

import android.view.View;
import android.widget.EditText;

/** Android keeps a field's text only if the field has an id. */
public final class LostDraft extends Page {
  @Override
  void build() {
    EditText draft = new EditText(this);
    draft.setHint("Draft");
    draft.setId(Twin.FIXED ? android.R.id.edit : View.NO_ID);
    column.addView(draft);
  }
}
