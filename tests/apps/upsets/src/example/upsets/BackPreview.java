package example.upsets;

import android.os.Bundle;
import android.view.View;
import android.window.BackEvent;
import android.window.OnBackAnimationCallback;

/** A cancelled swipe for Back drops the preview that the next one needs. */
public class BackPreview extends Page {
  private View preview;

  @Override
  void build(Bundle saved) {
    preview = card("Sheet");
    button("Read", () -> {});
    getOnBackInvokedDispatcher().registerOnBackInvokedCallback(0, new Follower());
  }

  private final class Follower implements OnBackAnimationCallback {
    @Override
    public void onBackProgressed(BackEvent event) {
      preview.setScaleX(1 - event.getProgress());
    }

    @Override
    public void onBackCancelled() {
      preview.setScaleX(1);
      preview = mended ? preview : null;
    }

    @Override
    public void onBackInvoked() {
      finish();
    }
  }

  /** The twin. */
  public static final class Mended extends BackPreview {}
}
