package pinchpoint.core;

import android.graphics.Rect;
import android.os.Looper;
import android.os.SystemClock;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** An app whose main thread runs by itself, in real time. */
final class PhonePlatform implements Platform {
  /** How the agent's thread waits. */
  interface Sleeper {
    void sleep(long ms) throws AppFailure;
  }

  // Input from inside the process never makes the system report an ANR, so the agent does.
  private static final long ANR_MS = 5000;
  private static final long LAUNCH_ANR_MS = 20_000;

  private static final long POLL_MS = 50;

  // Longer than the double-tap time-out, and than a gesture overlay takes to report a shape.
  private static final long QUIET_MS = 650;
  private static final long SETTLE_CAP_MS = 2000;

  // Long enough to sit out most splash screens.
  private static final long LAUNCH_QUIET_MS = 1500;
  private static final long LAUNCH_CAP_MS = 8000;

  private static final long LAST_WORDS_MS = 1500;

  private final Looper main = Looper.getMainLooper();
  private final Sleeper sleeper;
  private PhoneCrashes crashes;
  private volatile AppFailure crash;
  private boolean launching = true;

  PhonePlatform(Sleeper sleeper) {
    this.sleeper = sleeper;
  }

  void watchForCrashes() {
    crashes = new PhoneCrashes(main.getThread(), this::holdUp);
    crashes.stayInFront();
  }

  /**
   * Gives the host time to fetch the crash, the hits and the probes. If it is late, it has the log.
   */
  private void holdUp(Thread thread, Throwable uncaught) {
    if (crash == null) {
      crash = AppFailure.crash(thread, uncaught);
      PhoneLog.crash(thread, uncaught);
    }
    SystemClock.sleep(LAST_WORDS_MS);
  }

  @Override
  public <T> T onMain(Callable<T> work) throws AppFailure {
    CompletableFuture<T> result = new CompletableFuture<>();
    new android.os.Handler(main).post(() -> complete(result, work));
    long deadline = SystemClock.uptimeMillis() + (launching ? LAUNCH_ANR_MS : ANR_MS);
    while (!result.isDone()) {
      if (SystemClock.uptimeMillis() > deadline && result.cancel(false)) {
        throw AppFailure.notResponding(main.getThread());
      }
      pause(1);
    }
    return result.join();
  }

  @Override
  public void runUntil(long uptimeMs) throws AppFailure {
    pause(Math.max(0, uptimeMs - SystemClock.uptimeMillis()));
  }

  /** An idle queue is no still screen, so this waits for the views to stop changing. */
  @Override
  public void settle() throws AppFailure {
    Integer before = onMain(PhonePlatform::fingerprint);
    long changedAt = SystemClock.uptimeMillis();
    long end = changedAt + (launching ? LAUNCH_CAP_MS : SETTLE_CAP_MS);
    long quietMs = launching ? LAUNCH_QUIET_MS : QUIET_MS;
    while (SystemClock.uptimeMillis() < Math.min(end, changedAt + quietMs)) {
      pause(POLL_MS);
      Integer now = onMain(PhonePlatform::fingerprint);
      changedAt = now != null && now.equals(before) ? changedAt : SystemClock.uptimeMillis();
      before = now;
    }
    launching = false;
  }

  @Override
  public void inject(View root, MotionEvent event) {
    if (event.getActionMasked() != MotionEvent.ACTION_MOVE) {
      PhoneLog.touch();
    }
    Rect frame = Windows.frameOf(root);
    // A keyboard pans the views within their window, which adds that to the events that it is
    // given.
    int[] panned = new int[2];
    if (Member.DISPATCH_INPUT.isOpen()) {
      root.getLocationInWindow(panned);
    }
    event.offsetLocation(panned[0] - frame.left, panned[1] - frame.top);
    Hidden.dispatchInput(root, event);
  }

  private void pause(long ms) throws AppFailure {
    sleeper.sleep(ms);
    if (crashes != null) {
      crashes.stayInFront();
    }
    if (crash != null) {
      throw crash;
    }
  }

  /** What the app's code throws is its crash, as under a real keyboard. Our faults are not. */
  private static <T> void complete(CompletableFuture<T> result, Callable<T> work) {
    try {
      result.complete(result.isCancelled() ? null : work.call());
    } catch (Exception thrown) {
      if (thrown instanceof RuntimeException && !isOurs(thrown)) {
        throw (RuntimeException) thrown;
      }
      result.completeExceptionally(thrown);
    }
  }

  private static boolean isOurs(Exception thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (!frame.getClassName().matches("(java|android|org\\.json)\\..*")) {
        return frame.getClassName().startsWith("pinchpoint.");
      }
    }
    return false;
  }

  /** Null between two windows, when none has the focus. */
  private static Integer fingerprint() {
    int hash = 0;
    for (View root : Windows.visible()) {
      hash = Objects.hash(hash, root.isLayoutRequested(), fingerprint(root));
    }
    return Windows.hasFocus() ? hash : null;
  }

  private static int fingerprint(View view) {
    if (view.getVisibility() != View.VISIBLE) {
      return 0;
    }
    int place = Objects.hash(view.getX(), view.getY(), view.getScrollX(), view.getScrollY());
    int look = Objects.hash(view.getWidth(), view.getHeight(), view.getAlpha(), view.getScaleX());
    int hash = Objects.hash(System.identityHashCode(view), place, look);
    for (int i = 0; view instanceof ViewGroup && i < ((ViewGroup) view).getChildCount(); i++) {
      hash = 31 * hash + fingerprint(((ViewGroup) view).getChildAt(i));
    }
    return hash;
  }
}
