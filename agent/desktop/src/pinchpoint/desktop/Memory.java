package pinchpoint.desktop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps the JVM's size in bounds over a long run. */
final class Memory {
  private static final Path STATM = Path.of("/proc/self/statm");
  private static final long PAGE_BYTES = 4096;
  private static final long COLLECT_EVERY_BYTES = 192L << 20;

  // Hooks keep the classes of ended processes alive, so a JVM is retired before it fills up.
  private static final long MAX_RESIDENT_BYTES = 1300L << 20;
  private static final long MAX_NON_HEAP_BYTES = 500L << 20;
  private static final int MAX_THREADS = 200;

  private static long nextCollectionBytes = 3 * COLLECT_EVERY_BYTES;

  private Memory() {}

  /** Bitmaps and recordings lie outside the heap, so the collector does not see them pile up. */
  static void collectIfGrown() {
    if (residentBytes() > nextCollectionBytes) {
      System.gc();
      nextCollectionBytes = residentBytes() + COLLECT_EVERY_BYTES;
    }
  }

  static boolean isFull() {
    long nonHeap = ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
    return residentBytes() > MAX_RESIDENT_BYTES
        || nonHeap > MAX_NON_HEAP_BYTES
        || AppThreads.GROUP.activeCount() > MAX_THREADS;
  }

  private static long residentBytes() {
    try {
      return Long.parseLong(Files.readString(STATM).split(" ")[1]) * PAGE_BYTES;
    } catch (IOException noProc) {
      throw new UncheckedIOException(noProc);
    }
  }
}
