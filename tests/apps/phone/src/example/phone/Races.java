package example.phone;

import android.os.Bundle;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Threads that would overtake each other, and the ways in which one waits for another. */
public class Races extends Panel {
  private static volatile long sink;

  private final ExecutorService first = Executors.newSingleThreadExecutor();
  private final ExecutorService second = Executors.newSingleThreadExecutor();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Race", this::race);
    button("Ask", () -> note(first.submit(() -> second.submit(() -> "done").get()).get()));
    button("Resume and pause", this::resumeAndPause);
    button("Join", this::join);
    button("Poll", () -> await(() -> Thread.sleep(10), setLater()));
    button("Spin", () -> await(Thread::yield, setLater()));
    button("Spin elsewhere", () -> first.execute(() -> await(Thread::yield, setLater())));
  }

  /** Each has less to do than the one before. */
  private void race() {
    first.execute(() -> work(4, "pool"));
    new Thread() {
      @Override
      public void run() {
        work(2, "subclass");
      }
    }.start();
    new Thread(() -> work(1, "runnable")).start();
    second.execute(() -> work(0, "last"));
    work(4, "main");
  }

  /** As Android does when it makes an activity anew behind a dialog. */
  private void resumeAndPause() {
    new Thread(() -> note("started")).start();
    new android.app.Instrumentation().callActivityOnPause(this);
    note("paused");
  }

  private void join() throws InterruptedException {
    Thread thread = new Thread(() -> note("done"));
    thread.start();
    thread.join();
  }

  private AtomicBoolean setLater() {
    AtomicBoolean flag = new AtomicBoolean();
    second.execute(() -> flag.set(true));
    return flag;
  }

  private static void await(Action pause, AtomicBoolean flag) {
    while (!flag.get()) {
      attempt(pause);
    }
    note("done");
  }

  private static void work(int amount, String name) {
    for (int i = 0; i < amount * 500_000; i++) {
      sink += i;
    }
    note(name);
  }
}
