package pinchpoint.desktop.process;

import android.os.SystemClock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import pinchpoint.desktop.platform.Lasting;

/** The date and the time as the app reads them. Both follow {@link VirtualClock}. */
public final class AppClock {
  /** Apps that debounce clicks compare the time with zero, so the device has been up a while. */
  public static final long UPTIME_MS = 3_600_000;

  /** Mid-morning, mid-week and mid-month, so that no run meets the turn of a day. */
  private static final Instant FIXED_START = Instant.parse("2025-06-11T10:00:00Z");

  /** How long an app stays stopped before it is opened again with its data. */
  private static final long STOPPED_MS = 60_000;

  // Each reading takes a microsecond, so that a loop which waits for the time comes to an end.
  private static final long READING_NS = 1000;
  private static final AtomicLong SPENT_READING_NS = new AtomicLong();

  /** The kernel stamps files with a clock that is up to one of its ticks behind. */
  private static final long TICK_MS = 10;

  /** For moments of real time in this process, the app's time from then on. */
  private static final ConcurrentNavigableMap<Long, Long> MOMENTS = new ConcurrentSkipListMap<>();

  private static volatile long bootEpochMs = FIXED_START.toEpochMilli() - UPTIME_MS;

  private AppClock() {}

  /** With a network the date has to be true, or certificates would not hold. */
  public static void start(boolean atRealDate) {
    long realMs = System.currentTimeMillis();
    long nextStartMs = Lasting.keep("time", () -> peekMillis() + STOPPED_MS).orElse(0L);
    long startMs = Math.max(atRealDate ? realMs : FIXED_START.toEpochMilli(), nextStartMs);
    bootEpochMs = startMs - UPTIME_MS;
    SPENT_READING_NS.set(0);
    MOMENTS.clear();
    MOMENTS.put(realMs - TICK_MS, bootEpochMs + UPTIME_MS);
  }

  public static long currentTimeMillis() {
    return bootEpochMs + nanoTime() / 1_000_000;
  }

  public static long nanoTime() {
    return SystemClock.elapsedRealtimeNanos() + SPENT_READING_NS.addAndGet(READING_NS);
  }

  /** What the app's clock read when the kernel gave a file this time. Older files keep theirs. */
  public static long ofFile(long modifiedMs) {
    Map.Entry<Long, Long> moment = MOMENTS.floorEntry(modifiedMs);
    boolean wasSetByHand = modifiedMs > System.currentTimeMillis();
    return moment == null || wasSetByHand ? modifiedMs : moment.getValue();
  }

  static void spend(long nanos) {
    SPENT_READING_NS.addAndGet(nanos);
  }

  /** Takes no time, so the app cannot tell. */
  static long peekMillis() {
    return bootEpochMs + (SystemClock.elapsedRealtimeNanos() + SPENT_READING_NS.get()) / 1_000_000;
  }

  /** Keeps a moment for each second of the app's, which is as fine as many file systems are. */
  static void noteMoment() {
    Map.Entry<Long, Long> last = MOMENTS.lastEntry();
    long now = peekMillis();
    if (last != null && now - last.getValue() >= 1000) {
      MOMENTS.put(System.currentTimeMillis() + 1, now);
    }
  }
}
