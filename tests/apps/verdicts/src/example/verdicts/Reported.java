package example.verdicts;

import android.os.Handler;
import android.os.HandlerThread;
import android.os.Process;
import java.util.Date;
import java.util.Timer;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Dies under a crash reporter, which lets nothing reach Android's own handler. */
public class Reported extends Page {
  private static final class Reporter implements Thread.UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      inBackground(
          () -> {
            Thread.sleep(300);
            Process.killProcess(Process.myPid());
          });
    }
  }

  private final Reporter reporter = new Reporter();

  @Override
  void build() {
    Thread.setDefaultUncaughtExceptionHandler(reporter);
    button("Main", () -> fail("main"));
    button("Handed", () -> reporter.uncaughtException(Thread.currentThread(), new Error("handed")));
    button("Own handler", this::failUnderOwnHandler);
    button("Pool", () -> Executors.newCachedThreadPool().execute(() -> fail("pool")));
    button(
        "Timer",
        () ->
            new Timer()
                .schedule(task(() -> fail("timer")), new Date(System.currentTimeMillis() + 500)));
    button(
        "Scheduled",
        () ->
            Executors.newScheduledThreadPool(1)
                .schedule(
                    () -> runOnUiThread(() -> fail("scheduled")), 400, TimeUnit.MILLISECONDS));
    button("Looper", this::failOnLooper);
  }

  private void failUnderOwnHandler() {
    Thread thread = new Thread(() -> fail("own handler"));
    thread.setUncaughtExceptionHandler((failed, thrown) -> Runtime.getRuntime().halt(0));
    thread.start();
  }

  private void failOnLooper() {
    HandlerThread thread = new HandlerThread("worker");
    thread.start();
    new Handler(thread.getLooper()).postDelayed(() -> fail("looper"), 500);
  }

  private static void fail(String where) {
    throw new Error(where);
  }
}
