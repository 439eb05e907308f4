package example.glitches;

import android.content.Intent;
import android.widget.Button;

/** Opens each screen. */
public final class Menu extends Page {
  private static final Class<?>[] SCREENS = {
    PressedStar.class,
    DimmedButton.class,
    HangingCard.class,
    EndlessRefresh.class,
    JumpAtLift.class,
    JumpAtLanding.class,
    GrabbedByMiddle.class,
    TwoScreens.class,
    TwoDialogs.class,
    TwoComments.class,
    LostDraft.class,
    LostChoice.class,
    LostDialog.class,
    DeafPanel.class,
    Lookalikes.class
  };
  private boolean isLeaving;

  @Override
  void build() {
    for (Class<?> screen : SCREENS) {
      Button open = button(screen.getSimpleName(), () -> open(screen));
      open.setPadding(0, 0, 0, 0);
      open.getLayoutParams().height = 80;
    }
  }

  @Override
  protected void onResume() {
    super.onResume();
    isLeaving = false;
  }

  private void open(Class<?> screen) {
    if (!isLeaving) {
      isLeaving = true;
      startActivity(new Intent(this, screen));
    }
  }
}
