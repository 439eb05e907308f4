package example.glitches;

import android.content.Intent;

/** The details open once they have loaded, and each tap until then loads them. */
public final class TwoScreens extends Page {
  private boolean isLoading;

  @Override
  void build() {
    button(
        "Details",
        () -> {
          if (!(Twin.FIXED && isLoading)) {
            isLoading = true;
            column.postDelayed(
                () -> {
                  isLoading = false;
                  startActivity(new Intent(this, Details.class));
                },
                300);
          }
        });
  }
}
