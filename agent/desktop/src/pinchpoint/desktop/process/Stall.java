package pinchpoint.desktop.process;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * What one message of the main thread would take on a phone: its own work, or the work and the
 * sleep of the threads that it waits for. Waiting for a processor does not count, and neither does
 * loading classes, which is far slower here. It keeps the clock going for those threads.
 */
final class Stall {
  // The clock stands through ordinary messages, so that their cost does not change a run.
  private static final long STILL_WHILE_WORKING_MS = 2500;
  private static final long STILL_WHILE_BLOCKED_MS = 150;

  // After this much, the main thread may be spinning for one that waits for its turn.
  private static final long TURN_WHILE_WORKING_MS = 500;

  private final Thread main;
  private final BackgroundWork background;
  private final Map<Thread, Long> cpuNs = new HashMap<>();
  private final long startNs = System.nanoTime();
  private long wallNs = startNs;
  private long classes = BackgroundWork.classesLoaded();
  private long chargedNs;
  private long clockedMs;

  Stall(Thread main, BackgroundWork background) {
    this.main = main;
    this.background = background;
  }

  long chargedMs() {
    return TimeUnit.NANOSECONDS.toMillis(chargedNs) + VirtualClock.mainSleptMs();
  }

  long realMs() {
    return TimeUnit.NANOSECONDS.toMillis(wallNs - startNs);
  }

  /** Accounts for the time since the last call, unless the message turns out to be over. */
  void update(long leftMs, BooleanSupplier isOver) {
    long elapsedNs = System.nanoTime() - wallNs;
    wallNs += elapsedNs;
    boolean loaded = classes != (classes = BackgroundWork.classesLoaded());
    boolean blocked = main.getState() != Thread.State.RUNNABLE;
    List<Thread> threads = blocked ? AppThreads.GROUP.others() : List.of(main);
    long workNs = threads.stream().mapToLong(this::workSinceLastCall).max().orElse(0);
    if (!blocked) {
      cpuNs.keySet().retainAll(threads);
    }
    boolean asleep = blocked && background.areAllAsleep();
    if (isOver.getAsBoolean()) {
      return;
    } else if (!asleep) {
      charge(loaded ? 0 : workNs, blocked ? STILL_WHILE_BLOCKED_MS : STILL_WHILE_WORKING_MS);
      if (chargedMs() > (blocked ? STILL_WHILE_BLOCKED_MS : TURN_WHILE_WORKING_MS)) {
        Turns.callAll();
      }
    } else if (Turns.callNext()) {
      return;
    } else if (VirtualClock.nextWakeUp() == Long.MAX_VALUE || isInRealWait(threads)) {
      charge(elapsedNs, STILL_WHILE_BLOCKED_MS);
    } else {
      long jumpMs = Math.max(0, VirtualClock.nextWakeUp() - VirtualClock.now());
      chargedNs += TimeUnit.MILLISECONDS.toNanos(jumpMs);
      // The stack of a hang is taken next, so nobody is woken past the limit.
      if (jumpMs < leftMs) {
        clockedMs += jumpMs;
        VirtualClock.advanceTo(VirtualClock.now() + jumpMs);
      }
    }
  }

  private void charge(long nanos, long stillMs) {
    chargedNs += nanos;
    long owedMs = TimeUnit.NANOSECONDS.toMillis(chargedNs) - stillMs - clockedMs;
    if (owedMs > 0) {
      clockedMs += owedMs;
      VirtualClock.advanceTo(VirtualClock.now() + owedMs);
    }
  }

  /** A thread that is asleep and yet runnable waits for a socket, a pipe or a file. */
  private static boolean isInRealWait(List<Thread> threads) {
    return threads.stream().anyMatch(each -> each.getState() == Thread.State.RUNNABLE);
  }

  private long workSinceLastCall(Thread thread) {
    long now = BackgroundWork.cpuNs(thread);
    Long before = cpuNs.put(thread, now);
    return before == null ? 0 : Math.max(0, now - before);
  }
}
