package pinchpoint.desktop;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import pinchpoint.core.AppFailure;

/** The app's main thread, with the watchdog that tells a hang from a slow machine. */
final class MainThread {
  static final long ANR_MS = 5000;

  private static final long ANR_NS = TimeUnit.MILLISECONDS.toNanos(ANR_MS);
  private static final long HARD_LIMIT_NS = TimeUnit.SECONDS.toNanos(60);
  private static final long CHECK_MS = 100;

  private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
  private volatile Thread thread;
  private volatile long beats;
  private volatile boolean hung;

  /** Marks progress: the app has returned from a message. Main thread only. */
  void beat() {
    beats++;
    Unanswered.forget();
    VirtualClock.mainIsAwake();
  }

  /** A hung thread cannot be stopped, so nothing more can run in this JVM. */
  boolean isHung() {
    return hung;
  }

  /** Runs work that may run app code. What it throws is the app's crash. */
  <T> T callApp(Callable<T> work) throws AppFailure {
    T result = null;
    if (AppThreads.GROUP.failure() == null) {
      try {
        result = call(work);
      } catch (ExecutionException thrown) {
        AppThreads.GROUP.uncaughtException(thread, thrown.getCause());
      } catch (TimeoutException stuck) {
        AppThreads.GROUP.fail(AppFailure.notResponding(thread));
      }
    }
    if (AppThreads.GROUP.failure() != null) {
      throw AppThreads.GROUP.failure();
    }
    return result;
  }

  <T> T call(Callable<T> work) throws ExecutionException, TimeoutException {
    if (hung) {
      throw new TimeoutException("the main thread is hung");
    }
    Future<T> result = executor.submit(() -> explainingFailure(work));
    Stall stall = null;
    while (true) {
      try {
        return result.get(CHECK_MS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException byTheApp) {
        continue;
      } catch (TimeoutException stillRunning) {
        if (stall == null || stall.beatsAtStart != beats) {
          stall = new Stall();
        } else if (stall.isTooLong()) {
          hung = true;
          throw stillRunning;
        }
      }
    }
  }

  private static <T> T explainingFailure(Callable<T> work) throws Exception {
    try {
      return work.call();
    } catch (RuntimeException uncaught) {
      Unanswered.explain(uncaught);
      throw uncaught;
    } catch (OutOfMemoryError uncaught) {
      Memory.giveUpReserve();
      throw uncaught;
    }
  }

  private Thread newThread(Runnable loop) {
    // Android gives its main thread 8 MiB, and shadowed calls take several frames each.
    thread = new Thread(AppThreads.GROUP, loop, "main", 16 << 20);
    thread.setContextClassLoader(MainThread.class.getClassLoader());
    return thread;
  }

  /**
   * Time spent in one message. Waiting for a processor does not count, and neither does loading
   * classes, which is far slower here than on a phone.
   */
  private final class Stall {
    final long beatsAtStart = beats;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long startNs = System.nanoTime();
    private long wallNs = startNs;
    private long cpuNs = cpuNow();
    private long classes = classesNow();
    private long chargedNs;

    boolean isTooLong() {
      long wall = System.nanoTime();
      long cpu = cpuNow();
      if (classes == classesNow()) {
        chargedNs += thread.getState() == Thread.State.RUNNABLE ? cpu - cpuNs : wall - wallNs;
      }
      wallNs = wall;
      cpuNs = cpu;
      classes = classesNow();
      return chargedNs > ANR_NS || wall - startNs > HARD_LIMIT_NS;
    }

    @SuppressWarnings("deprecation") // Its replacement, threadId, needs Java 19.
    private long cpuNow() {
      return threads.getThreadCpuTime(thread.getId());
    }

    private long classesNow() {
      return ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
    }
  }
}
