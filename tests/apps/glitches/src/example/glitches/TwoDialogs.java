package example.glitches;

import android.app.AlertDialog;

/** The same as {@link TwoScreens}, with a dialog. */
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
                  if (!isFinishing()) {
                    new AlertDialog.Builder(this).setMessage("It is free").show();
                  }
                },
                300);
          }
        });
  }
}
