package example.verdicts;

import android.content.Intent;
import android.os.ConditionVariable;
import android.os.SystemClock;
import android.widget.ProgressBar;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits in a different way at each stage, and starts over whenever it is left. */
public class Splash extends Page {
  private volatile Thread loading;

  @Override
  void build() {
    label("Loading");
    column.addView(new ProgressBar(this));
  }

  @Override
  protected void onStart() {
    super.onStart();
    loading = inBackground(this::load);
  }

  @Override
  protected void onStop() {
    super.onStop();
    loading = null;
  }

  private void load() throws Exception {
    long start = SystemClock.uptimeMillis();
    new CountDownLatch(1).await(3, TimeUnit.SECONDS);
    new LinkedBlockingQueue<>().poll(3, TimeUnit.SECONDS);
    new Semaphore(0).tryAcquire(3, TimeUnit.SECONDS);
    new ConditionVariable().block(3000);
    TimeUnit.SECONDS.sleep(3);
    LockSupport.parkNanos(3_000_000_000L);
    synchronized (this) {
      wait(3000);
    }
    inBackground(() -> Thread.sleep(100_000, 1)).join(3000);
    CompletableFuture<Void> rung = new CompletableFuture<>();
    new Timer().schedule(task(() -> rung.complete(null)), 3000);
    rung.get(1, TimeUnit.MINUTES);
    if (loading == Thread.currentThread() && SystemClock.uptimeMillis() - start >= 26_900) {
      startActivity(new Intent(this, Callers.class));
      finish();
    }
  }
}
