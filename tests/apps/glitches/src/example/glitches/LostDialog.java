package example.glitches;

import android.app.AlertDialog;
import android.app.Dialog;
import android.os.Bundle;

/** Nothing shows the dialog again. */
public final class LostDialog extends Page {
  private Dialog question;

  @Override
  void build() {
    question =
        new AlertDialog.Builder(this)
            .setTitle("Delete all?")
            .setPositiveButton("No", null)
            .create();
    button("Ask", question::show);
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putBoolean("asking", question.isShowing());
  }

  @Override
  protected void onRestoreInstanceState(Bundle state) {
    super.onRestoreInstanceState(state);
    if (Twin.FIXED && state.getBoolean("asking")) {
      question.show();
    }
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    question.dismiss();
  }
}
