package example.reported;

import android.os.Bundle;
import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;

/**
 * A dialog closes itself a second after Save, though the app has been left by then. From
 * https://github.com/dmfs/opentasks/issues/340
 */
@SuppressWarnings("deprecation")
public class SavedThenHome extends Page {
  @Override
  void build(Bundle saved) {
    button("Quick add", () -> new QuickAdd().show(getFragmentManager(), null));
  }

  /** The dialog. */
  public static final class QuickAdd extends android.app.DialogFragment {
    @Override
    public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle saved) {
      Page page = (Page) getActivity();
      EditText title = new EditText(page);
      title.setId(android.R.id.edit);
      title.setHint("Title");
      Button save = new Button(page);
      save.setText("Save");
      save.setOnClickListener(
          view -> {
            if (title.length() > 0) {
              save.setEnabled(false);
              save.setText("Task created");
              page.handler.postDelayed(() -> close(page.mended), 1000);
            }
          });
      LinearLayout form = new LinearLayout(page);
      form.setOrientation(LinearLayout.VERTICAL);
      form.addView(title, 400, ViewGroup.LayoutParams.WRAP_CONTENT);
      form.addView(save);
      return form;
    }

    private void close(boolean mended) {
      if (isAdded() && mended) {
        dismissAllowingStateLoss();
      } else if (isAdded()) {
        dismiss();
      }
    }
  }

  /** The twin. */
  public static final class Mended extends SavedThenHome {}
}
