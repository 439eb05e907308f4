package pinchpoint.desktop.process;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells from the JDK's notices whether the app's threads all wait, which costs far less than asking
 * the kernel. A notify or an interrupt shows in a thread's state at once. An unpark does not, so
 * such a thread counts as awake until it parks again.
 */
public final class WakeUps {
  private static final Set<Thread> AWAKE = ConcurrentHashMap.newKeySet();
  private static final AtomicLong UNFOLLOWED = new AtomicLong();

  private static volatile Thread main;

  private WakeUps() {}

  /** Main thread only. */
  static void noteMain() {
    main = Thread.currentThread();
  }

  /** This thread, which may be null, is about to be unparked. Any thread. */
  public static void waking(Thread thread) {
    if (thread == null || thread == main || !AppThreads.GROUP.parentOf(thread.getThreadGroup())) {
      return;
    }
    // One that is not parked gets a permit, and then seems to wait for a moment as it uses that.
    if (thread.getState() != Thread.State.WAITING || !AWAKE.add(thread)) {
      lostTrack();
    }
  }

  /** The calling thread is about to park. */
  public static void parking() {
    AWAKE.remove(Thread.currentThread());
  }

  /** A thread has been woken, and only the kernel can say when it rests again. */
  static void lostTrack() {
    UNFOLLOWED.incrementAndGet();
  }

  /** How often track has been lost. */
  static long unfollowed() {
    return UNFOLLOWED.get();
  }

  /** Call it before asking the kernel, and trust the notices again if that finds all asleep. */
  static void startOver() {
    AWAKE.clear();
  }

  static boolean allWait(List<Thread> threads) {
    // Twice, as work can pass from one thread to another meanwhile.
    for (int pass = 0; pass < 2; pass++) {
      for (Thread thread : threads) {
        if (thread.isInterrupted() || thread.getState() != Thread.State.WAITING) {
          return false;
        }
      }
      if (!AWAKE.isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
