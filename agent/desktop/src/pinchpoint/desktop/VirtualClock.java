package pinchpoint.desktop;

import android.os.Looper;
import android.os.SystemClock;
import java.time.Duration;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.robolectric.shadows.ShadowSystemClock;

/** The device's time. It stands still until the main thread moves it, so waiting costs nothing. */
public final class VirtualClock {
  private record Sleeper(long wakeAtMs, long order, Thread thread) implements Comparable<Sleeper> {
    @Override
    public int compareTo(Sleeper other) {
      int byTime = Long.compare(wakeAtMs, other.wakeAtMs);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private static final ConcurrentSkipListSet<Sleeper> SLEEPERS = new ConcurrentSkipListSet<>();
  private static final AtomicLong ORDER = new AtomicLong();

  // The main thread may itself be waiting for the sleeper, and then only real time passes.
  private static final long MAX_REAL_SLEEP_FACTOR = 2;

  private static long mainSleptMs;

  private VirtualClock() {}

  static long now() {
    return SystemClock.uptimeMillis();
  }

  static void advanceTo(long uptimeMs) {
    ShadowSystemClock.advanceBy(Duration.ofMillis(uptimeMs - now()));
    for (Sleeper due : SLEEPERS) {
      if (due.wakeAtMs > now()) {
        break;
      }
      SLEEPERS.remove(due);
      LockSupport.unpark(due.thread);
    }
  }

  /** When the next sleeping thread wakes, or the far future. */
  static long nextWakeUp() {
    return SLEEPERS.stream().findFirst().map(Sleeper::wakeAtMs).orElse(Long.MAX_VALUE);
  }

  /** Forgets the sleepers of a process that has ended. */
  static void reset() {
    SLEEPERS.clear();
    mainIsAwake();
  }

  public static void sleep(long millis) throws InterruptedException {
    long bounded = Math.min(millis, Integer.MAX_VALUE);
    if (Looper.getMainLooper().isCurrentThread()) {
      sleepOnMain(bounded);
      return;
    }
    AppThreads.unwindIfEnded();
    Sleeper sleeper = new Sleeper(now() + bounded, ORDER.incrementAndGet(), Thread.currentThread());
    long realDeadline =
        System.nanoTime() + Duration.ofMillis(bounded * MAX_REAL_SLEEP_FACTOR).toNanos();
    SLEEPERS.add(sleeper);
    try {
      while (now() < sleeper.wakeAtMs && System.nanoTime() < realDeadline) {
        LockSupport.parkNanos(realDeadline - System.nanoTime());
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } finally {
      SLEEPERS.remove(sleeper);
      AppThreads.unwindIfEnded();
    }
  }

  /** The main thread has returned from a message. */
  static void mainIsAwake() {
    mainSleptMs = 0;
  }

  /** Sleep that would be an ANR on a phone takes real time, so that the watchdog sees it. */
  private static void sleepOnMain(long millis) throws InterruptedException {
    advanceTo(now() + millis);
    mainSleptMs += millis;
    Thread.sleep(mainSleptMs > MainThread.ANR_MS ? millis : 0);
  }
}
