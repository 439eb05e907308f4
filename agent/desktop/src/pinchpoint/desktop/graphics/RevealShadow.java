package pinchpoint.desktop.graphics;

import android.animation.Animator;
import android.animation.AnimatorListenerAdapter;
import android.animation.ValueAnimator;
import android.view.View;
import android.view.ViewAnimationUtils;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** A circular reveal that the main thread animates, in place of the render thread. */
@Implements(ViewAnimationUtils.class)
public class RevealShadow {
  @Implementation
  protected static Animator createCircularReveal(
      View view, int x, int y, float startRadius, float endRadius) {
    if (!view.isAttachedToWindow()) {
      throw new IllegalStateException("Cannot start this animator on a detached view!");
    }
    ValueAnimator reveal = ValueAnimator.ofFloat(startRadius, endRadius);
    reveal.addUpdateListener(
        frame -> view.setRevealClip(true, x, y, (Float) frame.getAnimatedValue()));
    reveal.addListener(
        new AnimatorListenerAdapter() {
          @Override
          public void onAnimationEnd(Animator ended) {
            view.setRevealClip(false, x, y, 0);
          }
        });
    return reveal;
  }
}
