package example.reported;

import android.app.AlertDialog;
import android.app.Dialog;
import android.os.Bundle;
import android.widget.TextView;

/**
 * Two fingers hold two rows, and each row opens its menu. From
 * https://github.com/ankidroid/Anki-Android/issues/18532
 */
@SuppressWarnings("deprecation")
public class TwoMenus extends Page {
  @Override
  void build(Bundle saved) {
    column.setMotionEventSplittingEnabled(!mended);
    for (String deck : numbered("Deck", 4)) {
      TextView row = row(deck);
      row.setOnClickListener(view -> setTitle(deck));
      row.setOnLongClickListener(
          view -> {
            new Choices().show(getFragmentManager(), null);
            return true;
          });
    }
  }

  /** A row's menu. */
  public static final class Choices extends android.app.DialogFragment {
    @Override
    public Dialog onCreateDialog(Bundle saved) {
      String[] items = {"Browse", "Options"};
      return new AlertDialog.Builder(getActivity()).setItems(items, null).create();
    }
  }

  /** The twin. */
  public static final class Mended extends TwoMenus {}
}
