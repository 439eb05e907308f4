package pinchpoint.desktop.process;

import android.os.SystemClock;
import java.util.concurrent.atomic.AtomicLong;

/** The date and the time as the app reads them. Both follow {@link VirtualClock}. */
public final class AppClock {
  /** Apps that debounce clicks compare the time with zero, so the device has been up a while. */
  public static final long UPTIME_MS = 3_600_000;

  private static final long BOOT_EPOCH_MS = System.currentTimeMillis() - UPTIME_MS;

  // Each reading takes a microsecond, so that a loop which waits for the time comes to an end.
  private static final long READING_NS = 1000;
  private static final AtomicLong SPENT_READING_NS = new AtomicLong();

  private AppClock() {}

  public static void reset() {
    SPENT_READING_NS.set(0);
  }

  public static long currentTimeMillis() {
    return BOOT_EPOCH_MS + nanoTime() / 1_000_000;
  }

  public static long nanoTime() {
    return SystemClock.elapsedRealtimeNanos() + SPENT_READING_NS.addAndGet(READING_NS);
  }
}
