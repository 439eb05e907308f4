package pinchpoint.desktop.process;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.core.AppExit;
import pinchpoint.core.AppFailure;
import pinchpoint.desktop.platform.AppClassLoader;

/** The main thread and every thread started from it. An uncaught exception on any is a crash. */
public final class AppThreads extends ThreadGroup {
  private record Handed(Thread thread, Throwable uncaught, long atMs) {}

  public static final AppThreads GROUP = new AppThreads();

  private static final long STOP_WAIT_MS = 200;
  // A crash reporter may save its report, or show a toast, before it ends the process.
  private static final long REPORTING_MS = 5000;
  private static final int MAX_CAUSES = 16;

  private static final ThreadLocal<Boolean> UNWOUND = ThreadLocal.withInitial(() -> false);
  private static final Map<Thread, ExecutorService> POOLS =
      Collections.synchronizedMap(new IdentityHashMap<>());

  private final Set<Thread> ofEndedProcesses =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private volatile AppFailure failure;
  private volatile AppExit exit;
  private volatile Handed handed;

  private AppThreads() {
    super("app");
  }

  private static boolean outlivedItsProcess() {
    Thread thread = Thread.currentThread();
    return GROUP.ofEndedProcesses.contains(thread) || hasEndedCode(thread.getStackTrace());
  }

  /** Android's own pools serve one process after another, so there only the stack can tell. */
  private static boolean hasEndedCode(StackTraceElement[] stack) {
    return Arrays.stream(stack).anyMatch(AppClassLoader::isOfEndedProcess);
  }

  private static boolean comesFromEndedCode(Throwable uncaught) {
    return Stream.iterate(uncaught, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .anyMatch(cause -> hasEndedCode(cause.getStackTrace()));
  }

  static boolean isOfEndedProcess(Thread thread) {
    return GROUP.ofEndedProcesses.contains(thread);
  }

  /** The app ends its own process, with this status or by a signal. */
  public void exit(Integer status, BooleanSupplier isLeaving) {
    if (outlivedItsProcess() || exited()) {
      return;
    }
    Handed last = handed;
    if (last != null && VirtualClock.now() - last.atMs <= REPORTING_MS) {
      uncaughtException(last.thread, last.uncaught);
    }
    boolean leaving = isLeaving.getAsBoolean();
    exit = new AppExit(status, leaving || Objects.equals(status, 0), new Throwable());
  }

  /**
   * One of the app's handlers gets an exception. The default one is there to report a crash. Any
   * other may deal with it, and then it is a crash only if the process ends.
   */
  public void handed(Object handler, Thread thread, Throwable uncaught) {
    if (uncaught == null || outlivedItsProcess()) {
      return;
    }
    Thread failed = Objects.requireNonNullElse(thread, Thread.currentThread());
    if (handler == Thread.getDefaultUncaughtExceptionHandler()) {
      uncaughtException(failed, uncaught);
    } else {
      handed = new Handed(failed, uncaught, VirtualClock.now());
    }
  }

  /** An ended process starts no thread, or a handler that replaces its worker would never stop. */
  public static void starting(Thread thread) {
    unwindIfEnded();
    Turns.starting(thread);
  }

  /** A loop that shrugs off interrupts would otherwise carry on into the next process. */
  static void unwindIfEnded() {
    if (outlivedItsProcess()) {
      throw new ProcessEnded();
    }
  }

  /**
   * Before a wait. A thread that stayed would keep its process's classes. One that shrugs this off
   * must not spin, and sleeps for good.
   */
  public static void retireIfEnded() {
    if (!isOfEndedProcess(Thread.currentThread())) {
      return;
    } else if (!UNWOUND.get()) {
      UNWOUND.set(true);
      throw new ProcessEnded();
    }
    while (true) {
      Thread.interrupted();
      LockSupport.park();
    }
  }

  /** The calling thread begins to work for this pool, whatever its factory has wrapped it in. */
  public static void joining(ExecutorService pool) {
    retireIfEnded();
    POOLS.put(Thread.currentThread(), pool);
  }

  /** Comes before any default handler that the app sets, as a phone's crash log does. */
  @Override
  public void uncaughtException(Thread thread, Throwable uncaught) {
    if (uncaught instanceof OutOfMemoryError) {
      Memory.giveUpReserve();
    }
    if (!ofEndedProcesses.contains(thread) && !exited() && !comesFromEndedCode(uncaught)) {
      fail(AppFailure.crash(thread, uncaught));
    }
  }

  synchronized void fail(AppFailure first) {
    if (failure == null) {
      failure = first;
    }
  }

  /** The first failure of the running process, or null. */
  AppFailure failure() {
    return failure;
  }

  /** Null unless the app ended its own process. */
  public AppExit exit() {
    return exit;
  }

  public boolean exited() {
    return exit != null;
  }

  /**
   * Ends the app's background work as far as a JVM allows. Main thread only.
   *
   * @return whether no thread is left running the app's code
   */
  public boolean stopBackgroundWork() throws InterruptedException {
    AppClassLoader.markEnded();
    Turns.setKept(false);
    List<Thread> started = others().stream().filter(ThreadOrigin::isApps).toList();
    ofEndedProcesses.addAll(started);
    started.forEach(AppThreads::stopSourceOfWork);
    POOLS.keySet().removeIf(each -> !each.isAlive());
    List<Thread> busy = others().stream().filter(AppThreads::runsAppCode).toList();
    busy.forEach(Thread::interrupt);
    long deadline = System.currentTimeMillis() + STOP_WAIT_MS;
    // Coroutine workers shrug off an interrupt and park again. With no work coming, they stay so.
    while (busy.stream().anyMatch(thread -> !isParked(thread) && runsAppCode(thread))) {
      if (System.currentTimeMillis() > deadline) {
        return false;
      }
      Thread.sleep(2);
    }
    return true;
  }

  public void beginProcess() {
    failure = null;
    exit = null;
    handed = null;
    ThreadOrigin.track();
    Turns.setKept(true);
    Thread.setDefaultUncaughtExceptionHandler(this);
  }

  List<Thread> others() {
    Thread[] threads = new Thread[activeCount() + 16];
    List<Thread> others = new ArrayList<>(Arrays.asList(threads).subList(0, enumerate(threads)));
    others.remove(Thread.currentThread());
    return others;
  }

  private static boolean isParked(Thread thread) {
    Thread.State state = thread.getState();
    // One that has yet to notice its interrupt may be about to spin.
    return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
        && !thread.isInterrupted();
  }

  private static boolean runsAppCode(Thread thread) {
    return Arrays.stream(thread.getStackTrace()).anyMatch(AppClassLoader::isApps);
  }

  /** Loopers, timers and pools outlive an interrupt, so each is shut down in its own way. */
  private static void stopSourceOfWork(Thread thread) {
    if (thread instanceof android.os.HandlerThread looping) {
      looping.quit();
    } else if (thread.getClass().getName().equals("java.util.TimerThread")) {
      Object queue = ReflectionHelpers.getField(thread, "queue");
      synchronized (queue) {
        ReflectionHelpers.setField(thread, "newTasksMayBeScheduled", false);
        ReflectionHelpers.callInstanceMethod(queue, "clear");
        queue.notify();
      }
    } else if (POOLS.containsKey(thread)) {
      POOLS.remove(thread).shutdownNow();
    }
  }
}
