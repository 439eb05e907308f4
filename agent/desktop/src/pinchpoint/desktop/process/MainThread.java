package pinchpoint.desktop.process;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import pinchpoint.core.AppFailure;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.platform.AppClassLoader;

/** The app's main thread, with the watchdog that tells a hang from a slow machine. */
public final class MainThread {
  static final long ANR_MS = 5000;

  // With no window to send input to, a phone is more patient.
  private static final long LAUNCH_ANR_MS = 20_000;
  private static final long REAL_LIMIT_MS = 75_000;
  private static final long CHECK_MS = 5;
  private static final long UNWIND_MS = 500;

  private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
  private volatile Thread thread;
  private volatile BackgroundWork background;
  private volatile long beats;
  private volatile boolean waitsForUs;
  private volatile boolean launching;
  private volatile boolean hung;
  private volatile boolean tooSlow;

  /** From now on, a message may be the app's. */
  public void watch(BackgroundWork work) {
    background = work;
  }

  public void setLaunching(boolean launching) {
    this.launching = launching;
  }

  /** Marks progress: the app has returned from a message. Main thread only. */
  void beat() {
    beats++;
    Marks.endMessage();
    VirtualClock.mainIsAwake();
  }

  /** For a wait of our own, which must not add up to an ANR. Main thread only. */
  void unwatched(Runnable wait) {
    waitsForUs = true;
    try {
      wait.run();
    } finally {
      beat();
      waitsForUs = false;
    }
  }

  /**
   * Before the next process. A thread that hangs in a sleep is unwound. Any other would carry on
   * with the app's code or cannot be stopped, and then nothing more can run in this JVM.
   */
  public boolean recover() {
    if (hung && VirtualClock.isAsleep(thread)) {
      AppClassLoader.markEnded();
      thread.interrupt();
      try {
        executor.submit(() -> {}).get(UNWIND_MS, TimeUnit.MILLISECONDS);
        hung = tooSlow = false;
      } catch (InterruptedException | ExecutionException | TimeoutException stillHung) {
        return false;
      }
    }
    return !hung;
  }

  /** Whether it was given up before the app had done an ANR's worth of work. */
  public boolean wasTooSlow() {
    return tooSlow;
  }

  /** Runs work that may run app code. What it throws is the app's crash. */
  public <T> T callApp(Callable<T> work) throws AppFailure {
    T result = null;
    if (AppThreads.GROUP.failure() == null && !hung) {
      try {
        result = call(work, true);
      } catch (ExecutionException thrown) {
        AppThreads.GROUP.uncaughtException(thread, thrown.getCause());
      } catch (TimeoutException stuck) {
        if (!AppThreads.GROUP.exited()) {
          AppThreads.GROUP.fail(AppFailure.notResponding(thread));
        }
      }
    }
    if (AppThreads.GROUP.failure() != null) {
      throw AppThreads.GROUP.failure();
    }
    return result;
  }

  public <T> T call(Callable<T> work) throws ExecutionException, TimeoutException {
    return call(work, false);
  }

  private <T> T call(Callable<T> work, boolean runsApp)
      throws ExecutionException, TimeoutException {
    if (hung) {
      throw new TimeoutException("the main thread is hung");
    }
    Future<T> result = executor.submit(() -> atWork(work));
    long startNs = System.nanoTime();
    Stall stall = null;
    long beatsAtStart = 0;
    while (true) {
      try {
        return result.get(CHECK_MS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException byTheApp) {
        continue;
      } catch (TimeoutException stillRunning) {
        if (!runsApp) {
          if (thread.getState() != Thread.State.RUNNABLE) {
            Turns.callAll();
          }
          hung = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs) > REAL_LIMIT_MS;
        } else if (stall == null || beatsAtStart != beats || waitsForUs) {
          beatsAtStart = beats;
          stall = new Stall(thread, background);
        } else {
          long limitMs = launching ? LAUNCH_ANR_MS : ANR_MS;
          long beat = beatsAtStart;
          stall.update(
              limitMs + 1 - stall.chargedMs(),
              () -> result.isDone() || waitsForUs || beats != beat);
          tooSlow = stall.realMs() > REAL_LIMIT_MS;
          hung = tooSlow || stall.chargedMs() > limitMs;
        }
        if (hung) {
          throw stillRunning;
        }
      }
    }
  }

  private static <T> T atWork(Callable<T> work) throws Exception {
    Turns.setMainAtWork(true);
    try {
      return work.call();
    } catch (OutOfMemoryError uncaught) {
      Memory.giveUpReserve();
      throw uncaught;
    } finally {
      Turns.setMainAtWork(false);
    }
  }

  private Thread newThread(Runnable loop) {
    Runnable known =
        () -> {
          BackgroundWork.noteMainTask();
          loop.run();
        };
    // Android gives its main thread 8 MiB, and shadowed calls take several frames each.
    thread = new Thread(AppThreads.GROUP, known, "main", 16 << 20);
    thread.setContextClassLoader(MainThread.class.getClassLoader());
    return thread;
  }
}
