package example.verdicts;

import android.os.SystemClock;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Its main thread waits, for less than an ANR takes or for more. */
public class Blocking extends Page {
  private static volatile boolean done;

  @Override
  void build() {
    button("Work", () -> inBackground(() -> compute(2500)).join());
    button("Nap", () -> inBackground(() -> Thread.sleep(4000)).join());
    button("Give up", () -> new CountDownLatch(1).await(4, TimeUnit.SECONDS));
    button("Spin", this::spin);
    button("Long nap", () -> inBackground(() -> Thread.sleep(6000)).join());
    button("Naps", this::napOften);
  }

  private void spin() {
    inBackground(
        () -> {
          Thread.sleep(100);
          done = true;
        });
    while (!done) {
      Thread.yield();
    }
  }

  private void napOften() {
    for (int i = 0; i < 60; i++) {
      SystemClock.sleep(100);
    }
  }

  /** By the kernel's count of this thread's own time, which a busy machine does not stretch. */
  private static void compute(long millis) throws IOException {
    File times = new File("/proc/thread-self/schedstat");
    for (long spent = 0; spent < millis * 1_000_000; ) {
      spent =
          Long.parseLong(
              new String(java.nio.file.Files.readAllBytes(times.toPath())).split(" ")[0]);
    }
  }
}
