package pinchpoint.core;

import java.lang.Thread.UncaughtExceptionHandler;
import java.util.concurrent.Executors;

/** Plays one way of failing, and prints who hears of the exception, in order. */
public final class CheckCrashes {
  private CheckCrashes() {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler(exiting("system"));
    PhoneCrashes crashes =
        new PhoneCrashes(
            Thread.currentThread(), (thread, thrown) -> System.out.println(thrown.getMessage()));
    crashes.stayInFront();
    Reporter chaining = new Reporter();
    switch (arguments[0]) {
      case "chaining" -> chaining.install();
      case "installed-twice" -> {
        chaining.install();
        crashes.stayInFront();
        chaining.install();
      }
      case "main-at-once" -> {
        Thread.setDefaultUncaughtExceptionHandler(exiting("reporter"));
        fail();
      }
      default -> Thread.setDefaultUncaughtExceptionHandler(exiting("reporter"));
    }
    crashes.stayInFront();
    Thread current = Thread.currentThread();
    switch (arguments[0]) {
      case "executor" -> Executors.newSingleThreadExecutor().execute(CheckCrashes::fail);
      case "handed-to-default" ->
          Thread.getDefaultUncaughtExceptionHandler().uncaughtException(current, new Error("seen"));
      case "handed-to-thread" ->
          current.getUncaughtExceptionHandler().uncaughtException(current, new Error("seen"));
      default -> new Thread(CheckCrashes::fail).start();
    }
  }

  private static void fail() {
    throw new IllegalStateException("seen");
  }

  private static UncaughtExceptionHandler exiting(String name) {
    return (thread, thrown) -> {
      System.out.println(name);
      System.exit(0);
    };
  }

  private static final class Reporter implements UncaughtExceptionHandler {
    private UncaughtExceptionHandler before;

    void install() {
      if (Thread.getDefaultUncaughtExceptionHandler() != this) {
        before = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler(this);
      }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      System.out.println("reporter");
      before.uncaughtException(thread, thrown);
    }
  }
}
