package pinchpoint.desktop.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Keeps the JVM's size in bounds over a long run. */
public final class Memory {
  private static final Path STATM = Path.of("/proc/self/statm");
  private static final long PAGE_BYTES = 4096;
  private static final long FINALIZER_WAIT_NS = 200_000_000;
  private static final long FIRST_COLLECTION_BYTES = 850L << 20;
  private static final long COLLECT_EVERY_BYTES = 192L << 20;

  // Hooks keep the classes of ended processes alive, so a JVM is retired before it fills up.
  private static final long MAX_RESIDENT_BYTES = 1300L << 20;
  private static final long MAX_NON_HEAP_BYTES = 500L << 20;
  private static final double MAX_SHARE_OF_CODE_CACHE = 0.8;
  private static final int MAX_THREADS = 200;

  private static long nextCollectionBytes = FIRST_COLLECTION_BYTES;

  /** Given up when the app has used up the heap, so that its crash can still be reported. */
  private static volatile byte[] reserve = new byte[8 << 20];

  private Memory() {}

  static void giveUpReserve() {
    reserve = null;
  }

  /** Bitmaps and recordings lie outside the heap, so the collector does not see them pile up. */
  public static void collectIfGrown() {
    if (residentBytes() > nextCollectionBytes) {
      collect();
    }
  }

  private static void collect() {
    System.gc();
    // Robolectric lets go of parcels and resource tables in finalizers.
    awaitFinalizers();
    System.gc();
    nextCollectionBytes = Math.max(FIRST_COLLECTION_BYTES, residentBytes() + COLLECT_EVERY_BYTES);
  }

  private static void awaitFinalizers() {
    long deadline = System.nanoTime() + FINALIZER_WAIT_NS;
    do {
      LockSupport.parkNanos(FINALIZER_WAIT_NS / 10);
    } while (ManagementFactory.getMemoryMXBean().getObjectPendingFinalizationCount() > 0
        && System.nanoTime() < deadline);
  }

  /** A collection costs a tenth of what a new JVM does, so one comes first. */
  public static boolean isFull() {
    if (reserve != null && isPastALimit()) {
      collect();
    }
    return reserve == null || isPastALimit();
  }

  private static boolean isPastALimit() {
    long nonHeap = ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
    return residentBytes() > MAX_RESIDENT_BYTES
        || nonHeap > MAX_NON_HEAP_BYTES
        || isShortOfRoomForCode()
        || AppThreads.GROUP.activeCount() > MAX_THREADS;
  }

  /** Without room the JVM stops compiling, and runs at a quarter of its speed. */
  private static boolean isShortOfRoomForCode() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().startsWith("Code"))
        .map(MemoryPoolMXBean::getUsage)
        .anyMatch(usage -> usage.getUsed() > usage.getMax() * MAX_SHARE_OF_CODE_CACHE);
  }

  private static long residentBytes() {
    try {
      return Long.parseLong(Files.readString(STATM).split(" ")[1]) * PAGE_BYTES;
    } catch (IOException noProc) {
      throw new UncheckedIOException(noProc);
    }
  }
}
