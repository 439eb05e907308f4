package example.glitches;

import android.widget.Button;
import android.widget.EditText;

/** Send stays enabled during an upload that outlasts the step. */
public final class TwoComments extends Page {
  private Button send;

  @Override
  void build() {
    EditText draft = new EditText(this);
    draft.setId(android.R.id.edit);
    column.addView(draft);
    send =
        button(
            "Send",
            () -> {
              String comment = draft.getText().toString();
              if (!comment.isEmpty()) {
                send.setEnabled(!Twin.FIXED);
                column.postDelayed(
                    () -> {
                      draft.setText("");
                      send.setEnabled(true);
                      text("You: " + comment);
                    },
                    1500);
              }
            });
  }
}
