package example.upsets;

import android.app.AlertDialog;
import android.app.Dialog;
import android.os.Bundle;

/** A dialog comes back without its listener, on a screen that never turns. */
@SuppressWarnings("deprecation")
public class OrphanDialog extends Page {
  @Override
  void build(Bundle saved) {
    button(
        "Ask",
        () -> {
          Question question = new Question();
          question.listener = () -> setTitle("Answered");
          question.show(getFragmentManager(), "question");
        });
  }

  /** Android makes it anew. */
  public static final class Question extends android.app.DialogFragment {
    Runnable listener;

    @Override
    public Dialog onCreateDialog(Bundle saved) {
      return new AlertDialog.Builder(getActivity())
          .setMessage("Sure?")
          .setPositiveButton("Yes", (dialog, which) -> answer())
          .create();
    }

    private void answer() {
      if (!((Page) getActivity()).mended || listener != null) {
        listener.run();
      }
    }
  }

  /** The twin. */
  public static final class Mended extends OrphanDialog {}
}
