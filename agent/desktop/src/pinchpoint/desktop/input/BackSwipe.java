package pinchpoint.desktop.input;

import android.view.KeyEvent;
import android.view.View;
import android.window.BackEvent;
import android.window.OnBackAnimationCallback;
import pinchpoint.core.Windows;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.process.EventLoop;
import pinchpoint.desktop.process.VirtualClock;

/** Predictive Back, which an app can follow from API level 34. Main thread only. */
public final class BackSwipe {
  private static final int FRAMES = 12;
  private static final int FRAME_MS = 16;
  private static final float FURTHEST = 0.5f;

  private BackSwipe() {}

  public static boolean isFollowed() {
    return ApiLevel.isAtLeast(34) && Followed.topCallback() != null;
  }

  public static void play(boolean completes, EventLoop loop) {
    if (isFollowed()) {
      Followed.play(completes, loop);
    } else if (completes) {
      Inputs.press(KeyEvent.KEYCODE_BACK);
    }
  }

  /** Apart, since older levels lack its types. */
  private static final class Followed {
    static OnBackAnimationCallback topCallback() {
      View root = Windows.focusable();
      Object top =
          root == null || root.getViewRootImpl() == null
              ? null
              : root.getViewRootImpl().getOnBackInvokedDispatcher().getTopCallback();
      boolean isApps = top != null && top.getClass().getClassLoader() instanceof AppClassLoader;
      return isApps && top instanceof OnBackAnimationCallback follower ? follower : null;
    }

    static void play(boolean completes, EventLoop loop) {
      OnBackAnimationCallback callback = topCallback();
      View root = Windows.focusable();
      callback.onBackStarted(eventAt(0, root));
      for (int frame = 1; frame <= (completes ? FRAMES : 2 * FRAMES); frame++) {
        loop.runUntil(VirtualClock.now() + FRAME_MS);
        if (!EventLoop.isAlive()) {
          return;
        } else if (topCallback() != callback) {
          callback.onBackCancelled();
          return;
        }
        int out = Math.min(frame, 2 * FRAMES - frame);
        callback.onBackProgressed(eventAt(FURTHEST * out / FRAMES, root));
      }
      if (completes) {
        callback.onBackInvoked();
      } else {
        callback.onBackCancelled();
      }
    }

    private static BackEvent eventAt(float progress, View root) {
      return new BackEvent(
          progress * root.getWidth(), root.getHeight() / 2f, progress, BackEvent.EDGE_LEFT);
    }
  }
}
