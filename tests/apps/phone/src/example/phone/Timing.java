package example.phone;

import android.os.Bundle;
import android.os.SystemClock;
import android.util.Log;
import android.view.MotionEvent;
import android.view.VelocityTracker;
import java.lang.ref.ReferenceQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;

/** Measures sleep and the speed of made-up fingers. */
public class Timing extends Panel {
  private static final class Napper extends Thread {
    @Override
    public void run() {
      long start = SystemClock.uptimeMillis();
      attempt(() -> sleep(500));
      note("slept:" + (SystemClock.uptimeMillis() - start));
    }
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Nap", () -> new Napper().start());
    button("Linger", this::linger);
    button("Revive", Timing::revive);
    button("Sweep", () -> Executors.newSingleThreadExecutor().execute(Timing::sweep));
    button("Steady", () -> track(ms -> 2 * ms, 10));
    button("Speeding", () -> track(ms -> ms * ms / 100, 10));
    button("Resting", () -> track(ms -> 2 * Math.min(ms, 90), 10));
    button("Late", () -> track(ms -> 2 * ms, 50));
  }

  /** Holds a thread of Android's own pool, and fails there when the process is ended. */
  @SuppressWarnings("deprecation")
  private void linger() {
    android.os.AsyncTask.THREAD_POOL_EXECUTOR.execute(
        () -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException ended) {
            attempt(() -> new CountDownLatch(1).await(500, TimeUnit.MILLISECONDS));
            throw new IllegalStateException("outlived its process");
          }
        });
  }

  /** As an analytics library does, whose worker is replaced whenever it fails. */
  private static void revive() {
    Thread worker = new Thread(() -> attempt(() -> Thread.sleep(Long.MAX_VALUE)));
    worker.setUncaughtExceptionHandler(
        (thread, uncaught) -> {
          revive();
          Log.i("Revive", "replaced");
        });
    worker.start();
  }

  /** As an image library does, to learn which bitmaps are no longer used. */
  static void sweep() {
    ReferenceQueue<Object> collected = new ReferenceQueue<>();
    while (true) {
      try {
        collected.remove();
      } catch (InterruptedException ended) {
        Log.w("Sweep", "spinning");
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Moves for 200 ms, and notes the pixels a second at the lift. */
  private static void track(IntUnaryOperator xAtMs, int liftAfterMs) {
    VelocityTracker tracker = VelocityTracker.obtain();
    for (int ms = 0; ms <= 200; ms += 10) {
      int action = ms == 0 ? MotionEvent.ACTION_DOWN : MotionEvent.ACTION_MOVE;
      tracker.addMovement(MotionEvent.obtain(0, ms, action, xAtMs.applyAsInt(ms), 0, 0));
    }
    tracker.addMovement(MotionEvent.obtain(0, 200 + liftAfterMs, MotionEvent.ACTION_UP, 0, 0, 0));
    tracker.computeCurrentVelocity(1000);
    note(Math.round(tracker.getXVelocity()));
    tracker.recycle();
  }
}
