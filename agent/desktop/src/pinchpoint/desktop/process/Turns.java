package pinchpoint.desktop.process;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the app's threads one after another, in the order in which they were started or woken. Left
 * to the machine's scheduler they would race, and one seed would give many runs. A phone may choose
 * this order too.
 *
 * <p>A thread passes its turn on as it parks. If it comes to rest in another way, or never does,
 * {@link BackgroundWork} or {@link Stall} moves the queue on.
 */
public final class Turns {
  private static final Deque<Thread> QUEUE = new ArrayDeque<>();

  /** Null while the turn is the main thread's. */
  private static Thread holder;

  private static boolean areKept;
  private static boolean isCalling;
  private static volatile Thread main;
  private static volatile boolean mainIsAtWork;

  private Turns() {}

  /** One of the threads unparks another. Returns it, or null if it has to queue. */
  public static Thread waking(Thread thread) {
    return thread != null && thread.getState() == Thread.State.WAITING && enqueue(thread)
        ? null
        : thread;
  }

  /** One of the threads is about to start another. */
  static void starting(Thread thread) {
    enqueue(thread);
  }

  /** The first thing that a new thread does. The app's subclasses of Thread call it by name. */
  public static void awaitTurn() {
    Thread self = Thread.currentThread();
    if (isQueued(self)) {
      do {
        LockSupport.park();
      } while (isQueued(self) && !self.isInterrupted());
      // Or an unpark that came meanwhile would be lost.
      LockSupport.unpark(self);
    }
  }

  /** The calling thread is about to wait, and has no more use for the turn if it has it. */
  public static synchronized void passOn() {
    Thread self = Thread.currentThread();
    if (holder == null ? self == main && mainIsAtWork : self == holder) {
      callNext();
    }
  }

  /** Lets those that wait now go first. Main thread only. */
  public static void giveWay() {
    synchronized (Turns.class) {
      if (QUEUE.isEmpty()) {
        return;
      }
      QUEUE.addLast(main);
    }
    awaitTurn();
  }

  /** Gives the turn to the next thread, whoever had it. Returns false if none waits. */
  static synchronized boolean callNext() {
    Thread next = QUEUE.poll();
    holder = next == main ? null : next;
    isCalling = true;
    try {
      LockSupport.unpark(next);
    } finally {
      isCalling = false;
    }
    return next != null;
  }

  /** Lets all that wait run side by side. */
  static synchronized void callAll() {
    while (!QUEUE.isEmpty()) {
      callNext();
    }
  }

  static synchronized boolean isAnyWaiting() {
    return !QUEUE.isEmpty();
  }

  static synchronized void setKept(boolean kept) {
    callAll();
    holder = null;
    areKept = kept;
  }

  /** Between two requests the main thread parks too, for as long as the host happens to take. */
  static void setMainAtWork(boolean atWork) {
    main = Thread.currentThread();
    mainIsAtWork = atWork;
  }

  private static synchronized boolean enqueue(Thread thread) {
    if (!areKept || isCalling || !AppThreads.GROUP.parentOf(thread.getThreadGroup())) {
      return false;
    } else if (thread == main && !mainIsAtWork) {
      return false;
    } else if (!QUEUE.contains(thread)) {
      QUEUE.add(thread);
    }
    return true;
  }

  private static synchronized boolean isQueued(Thread thread) {
    return QUEUE.contains(thread);
  }
}
