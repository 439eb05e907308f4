package pinchpoint.desktop.process;

import android.os.Looper;
import android.os.SystemClock;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.robolectric.shadows.ShadowSystemClock;
import org.robolectric.util.Util;

/**
 * The device's time. It stands still until the main thread moves it, so waiting costs nothing.
 * While that thread is itself stuck, {@link Stall} moves it.
 */
public final class VirtualClock {
  record Sleeper(long wakeAtMs, long order, Thread thread, Runnable wake, boolean isIdle)
      implements Comparable<Sleeper> {
    @Override
    public int compareTo(Sleeper other) {
      int byTime = Long.compare(wakeAtMs, other.wakeAtMs);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private static final ConcurrentSkipListSet<Sleeper> SLEEPERS = new ConcurrentSkipListSet<>();
  private static final AtomicLong ORDER = new AtomicLong();
  private static final MethodHandle INTERRUPT = interruptItself();
  private static final long NANOS_PER_MILLI = 1_000_000;

  private static volatile long mainSleptMs;

  private VirtualClock() {}

  public static long now() {
    return SystemClock.uptimeMillis();
  }

  public static synchronized void advanceTo(long uptimeMs) {
    ShadowSystemClock.advanceBy(Duration.ofMillis(Math.max(0, uptimeMs - now())));
    AppClock.noteMoment();
    for (Sleeper due : SLEEPERS) {
      if (due.wakeAtMs > now()) {
        break;
      }
      wake(due);
    }
  }

  /** When the next thread wakes that has something to do then, or the far future. */
  static long nextWakeUp() {
    return sleepers().findFirst().map(Sleeper::wakeAtMs).orElse(Long.MAX_VALUE);
  }

  static Stream<Sleeper> sleepers() {
    return SLEEPERS.stream().filter(each -> !each.isIdle);
  }

  /** Time starts over. Android's own pools outlive a process, and must look at the clock again. */
  public static void reset() {
    SLEEPERS.forEach(VirtualClock::wake);
    mainIsAwake();
  }

  public static void sleep(long millis) throws InterruptedException {
    long wakeAtMs = after(millis);
    // A sleep that is too long for one message is left to the watchdog.
    if (Looper.getMainLooper().isCurrentThread() && millis < MainThread.ANR_MS - mainSleptMs) {
      mainSleptMs += millis;
      advanceTo(wakeAtMs);
      Turns.giveWay();
    }
    AppThreads.unwindIfEnded();
    do {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      parkUntil(wakeAtMs, false);
      AppThreads.unwindIfEnded();
    } while (now() < wakeAtMs);
  }

  static boolean isAsleep(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .filter(frame -> frame.getClassName().equals(VirtualClock.class.getName()))
        .anyMatch(frame -> frame.getMethodName().equals("sleep"));
  }

  /** As {@link LockSupport#parkNanos}, which may return early. */
  public static void park(long nanos) {
    AppThreads.retireIfEnded();
    if (nanos > 0) {
      boolean isIdle = Pools.isIdleWorker();
      if (isIdle && nanos < NANOS_PER_MILLI) {
        // It lets another worker's task ripen for stealing, which must not take a tick in some
        // runs.
        AppClock.spend(nanos);
      } else {
        parkUntil(after((nanos - 1) / NANOS_PER_MILLI + 1), isIdle);
      }
    }
  }

  /** As {@link Object#wait(long)}. */
  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    AppThreads.unwindIfEnded();
    if (millis <= 0) {
      monitor.wait(millis);
      return;
    }
    // Notifying would wake the monitor's other threads too, and needs its lock.
    TimeOut timeOut = new TimeOut(Thread.currentThread());
    Sleeper sleeper = add(after(millis), timeOut, false);
    try {
      if (now() < sleeper.wakeAtMs) {
        monitor.wait();
      }
    } catch (InterruptedException interrupted) {
      if (!timeOut.cancel()) {
        throw interrupted;
      }
    } finally {
      SLEEPERS.remove(sleeper);
      if (timeOut.cancel()) {
        Thread.interrupted();
      }
    }
  }

  /** As {@link Thread#join(long)}. */
  public static void join(Thread thread, long millis) throws InterruptedException {
    if (millis <= 0) {
      thread.join(millis);
      return;
    }
    long endMs = after(millis);
    synchronized (thread) {
      for (long left = millis; thread.isAlive() && left > 0; left = endMs - now()) {
        waitOn(thread, left);
      }
    }
  }

  /** The main thread has returned from a message. */
  static void mainIsAwake() {
    mainSleptMs = 0;
  }

  /** In its present message, without the watchdog's knowledge. */
  static long mainSleptMs() {
    return mainSleptMs;
  }

  private static long after(long millis) {
    return now() + Math.min(millis, Integer.MAX_VALUE);
  }

  private static void parkUntil(long wakeAtMs, boolean isIdle) {
    Thread thread = Thread.currentThread();
    Sleeper sleeper = add(wakeAtMs, () -> LockSupport.unpark(thread), isIdle);
    if (now() < wakeAtMs) {
      LockSupport.park();
    }
    SLEEPERS.remove(sleeper);
  }

  private static Sleeper add(long wakeAtMs, Runnable wake, boolean isIdle) {
    Sleeper sleeper =
        new Sleeper(wakeAtMs, ORDER.incrementAndGet(), Thread.currentThread(), wake, isIdle);
    SLEEPERS.add(sleeper);
    return sleeper;
  }

  private static void wake(Sleeper sleeper) {
    if (SLEEPERS.remove(sleeper)) {
      sleeper.wake.run();
    }
  }

  /** An app's thread may override the method, and take it for an order to stop. */
  private static MethodHandle interruptItself() {
    try {
      return MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup())
          .findSpecial(Thread.class, "interrupt", MethodType.methodType(void.class), Thread.class);
    } catch (ReflectiveOperationException unknownJdk) {
      throw new IllegalStateException(unknownJdk);
    }
  }

  private static final class TimeOut implements Runnable {
    private Thread waiting;
    private boolean fired;

    TimeOut(Thread waiting) {
      this.waiting = waiting;
    }

    @Override
    public synchronized void run() {
      try {
        if (waiting != null) {
          fired = true;
          INTERRUPT.invokeExact(waiting);
          WakeUps.lostTrack();
        }
      } catch (Throwable impossible) {
        throw Util.sneakyThrow(impossible);
      }
    }

    /** Returns whether it had fired. */
    synchronized boolean cancel() {
      waiting = null;
      return fired;
    }
  }
}
