package example.verdicts;

import android.animation.Animator;
import android.animation.AnimatorListenerAdapter;
import android.animation.ValueAnimator;
import android.view.View;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Timer;

/** Each button's crash comes long after its step, and only if the screen is left alone. */
public class Late extends Page {
  private final Timer timer = new Timer();

  @Override
  void build() {
    button("Post", () -> handler.postDelayed(() -> Integer.parseInt("posted"), 7000));
    button("Timer", () -> timer.schedule(task(() -> new ArrayList<>().get(0)), 90_000));
    button("Count", () -> countDown(12));
    button("Animate", this::animate);
  }

  @Override
  protected void onStop() {
    super.onStop();
    handler.removeCallbacksAndMessages(null);
  }

  private void countDown(int left) {
    label(60 / left).setVisibility(View.GONE);
    handler.postDelayed(() -> countDown(left - 1), 1000);
  }

  private void animate() {
    ValueAnimator animator = ValueAnimator.ofInt(0, 1).setDuration(9000);
    animator.addListener(
        new AnimatorListenerAdapter() {
          @Override
          public void onAnimationEnd(Animator ended) {
            throw new ConcurrentModificationException();
          }
        });
    animator.start();
  }
}
