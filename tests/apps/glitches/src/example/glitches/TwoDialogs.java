package example.glitches;

import android.app.AlertDialog;
import android.app.Dialog;
import android.os.Bundle;

/** The same as {@link TwoScreens}, with a dialog. */
@SuppressWarnings("deprecation") // The corpus has no androidx fragments.
public final class TwoDialogs extends Page {
  private boolean isLoading;

  @Override
  void build() {
    button(
        "Price",
        () -> {
          if (!(Twin.FIXED && isLoading)) {
            isLoading = true;
            column.postDelayed(
                () -> {
                  isLoading = false;
                  if (!isDestroyed()) {
                    getFragmentManager()
                        .beginTransaction()
                        .add(new Price(), null)
                        .commitAllowingStateLoss();
                  }
                },
                300);
          }
        });
  }

  /** A fragment, so that it outlasts its activity. */
  public static final class Price extends android.app.DialogFragment {
    @Override
    public Dialog onCreateDialog(Bundle saved) {
      return new AlertDialog.Builder(getActivity()).setMessage("It is free").create();
    }
  }
}
