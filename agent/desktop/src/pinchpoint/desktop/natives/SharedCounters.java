package pinchpoint.desktop.natives;

import java.util.concurrent.atomic.AtomicInteger;

/** DataStore's count of writes. A phone maps it from a file for other processes; here are none. */
public final class SharedCounters {
  private static final Handles<AtomicInteger> COUNTERS = new Handles<>();

  private SharedCounters() {}

  public static int nativeTruncateFile(int descriptor) {
    return 0;
  }

  public static long nativeCreateSharedCounter(int descriptor) {
    return COUNTERS.add(new AtomicInteger());
  }

  public static int nativeGetCounterValue(long counter) {
    return COUNTERS.get(counter).get();
  }

  public static int nativeIncrementAndGetCounterValue(long counter) {
    return COUNTERS.get(counter).incrementAndGet();
  }
}
