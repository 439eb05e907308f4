package pinchpoint.core;

import java.lang.Thread.UncaughtExceptionHandler;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Sees the exceptions that reach the app's handlers for uncaught ones, whether a thread dies of
 * them or a library hands them over. A crash reporter may then end the process without a word.
 */
final class PhoneCrashes {
  private final Thread main;
  private final BiConsumer<Thread, Throwable> onCrash;
  private final ThreadLocal<Set<UncaughtExceptionHandler>> passing =
      ThreadLocal.withInitial(HashSet::new);
  private Witness latestDefault;

  /** {@code onCrash} runs on the failing thread, before any handler of the app. */
  PhoneCrashes(Thread main, BiConsumer<Thread, Throwable> onCrash) {
    this.main = main;
    this.onCrash = onCrash;
  }

  /** Call this often, since the app can set a handler at any time. */
  synchronized void stayInFront() {
    UncaughtExceptionHandler forAll = Thread.getDefaultUncaughtExceptionHandler();
    if (forAll != null && !(forAll instanceof Witness)) {
      latestDefault = new Witness(forAll, latestDefault);
      Thread.setDefaultUncaughtExceptionHandler(latestDefault);
    }
    // A thread's own handler comes before a default one, however lately that was set.
    UncaughtExceptionHandler forMain = main.getUncaughtExceptionHandler();
    if (forMain != null && !(forMain instanceof Witness)) {
      main.setUncaughtExceptionHandler(new Witness(forMain, null));
    }
  }

  private final class Witness implements UncaughtExceptionHandler {
    private final UncaughtExceptionHandler next;
    private final Witness earlier;

    Witness(UncaughtExceptionHandler next, Witness earlier) {
      this.next = next;
      this.earlier = earlier;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable uncaught) {
      Set<UncaughtExceptionHandler> passed = passing.get();
      if (!passed.add(next)) {
        // A reporter that found itself displaced has taken us for the handler before it.
        if (earlier != null) {
          earlier.uncaughtException(thread, uncaught);
        }
        return;
      }
      try {
        if (passed.size() == 1) {
          onCrash.accept(thread, uncaught);
        }
      } finally {
        try {
          next.uncaughtException(thread, uncaught);
        } finally {
          passed.remove(next);
        }
      }
    }
  }
}
