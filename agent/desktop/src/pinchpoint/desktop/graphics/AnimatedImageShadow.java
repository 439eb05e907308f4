package pinchpoint.desktop.graphics;

import android.graphics.drawable.AnimatedImageDrawable;
import android.os.Handler;
import android.os.Looper;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowNativeAnimatedImageDrawable;
import org.robolectric.util.ReflectionHelpers;

/**
 * A GIF stays at its first frame, and each round of it lasts a second. The render thread would play
 * it by the real clock, and only while a screenshot is taken.
 */
@Implements(value = AnimatedImageDrawable.class, minSdk = 28, callNativeMethodsByDefault = true)
public class AnimatedImageShadow extends ShadowNativeAnimatedImageDrawable {
  private static final long ROUND_MS = 1000;

  private final Handler main = new Handler(Looper.getMainLooper());
  @RealObject private AnimatedImageDrawable drawable;
  private volatile boolean running;

  @Implementation
  protected void start() {
    if (running) {
      return;
    }
    running = true;
    ReflectionHelpers.callInstanceMethod(drawable, "postOnAnimationStart");
    int repeats = drawable.getRepeatCount();
    if (repeats != AnimatedImageDrawable.REPEAT_INFINITE) {
      main.postDelayed(this::stop, (repeats + 1L) * ROUND_MS);
    }
  }

  @Implementation
  protected void stop() {
    if (running) {
      running = false;
      main.removeCallbacksAndMessages(null);
      ReflectionHelpers.callInstanceMethod(drawable, "postOnAnimationEnd");
    }
  }

  @Implementation
  protected boolean isRunning() {
    return running;
  }
}
