package pinchpoint.desktop;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Holds virtual time while the app's other threads compute, so that their results arrive at the
 * same point on every run. The kernel is asked, because Thread.getState calls a thread that was
 * just woken waiting, and one that waits for a socket running.
 */
final class BackgroundWork {
  private static final File TASKS = new File("/proc/self/task");
  private static final long PATIENCE_NS = 1_500_000_000L;
  private static final long POLL_NS = 200_000;

  // The JVM's, Frida's and our own threads that start after the first app process does.
  private static final List<String> NOT_THE_APPS =
      List.of("C1 Compiler", "C2 Compiler", "pinchpoint-", "gum-js", "gmain", "gdbus");

  private final Set<String> ignored = new HashSet<>(List.of(TASKS.list()));
  private final byte[] buffer = new byte[64];

  /** A thread that outlasts our patience, such as a game loop, is not waited for again. */
  void awaitIdle() {
    if (AppThreads.GROUP.activeCount() == 1) {
      return;
    }
    long deadline = System.nanoTime() + PATIENCE_NS;
    // Work can pass from one thread to another during a scan, so two in a row must be quiet.
    for (int quietScans = 0; quietScans < 2; ) {
      List<String> running = running();
      if (running.isEmpty()) {
        quietScans++;
      } else if (System.nanoTime() > deadline) {
        ignored.addAll(running);
        return;
      } else {
        quietScans = 0;
        LockSupport.parkNanos(POLL_NS);
      }
    }
  }

  private List<String> running() {
    Stream<String> byKernel =
        Stream.of(TASKS.list()).filter(task -> !ignored.contains(task) && isRunning(task));
    return Stream.concat(byKernel, heldUpByJvm().filter(name -> !ignored.contains(name))).toList();
  }

  /** The kernel sees a thread asleep while it waits for the collector or a lock of the JVM's. */
  @SuppressWarnings("deprecation") // The replacement for getId needs Java 19.
  private static Stream<String> heldUpByJvm() {
    long[] ids = AppThreads.GROUP.others().stream().mapToLong(Thread::getId).toArray();
    return Stream.of(ManagementFactory.getThreadMXBean().getThreadInfo(ids))
        .filter(info -> info != null && info.getThreadState() == Thread.State.RUNNABLE)
        .filter(info -> !info.isInNative())
        .map(info -> "thread " + info.getThreadId());
  }

  private boolean isRunning(String task) {
    try (FileInputStream file = new FileInputStream(new File(TASKS, task + "/stat"))) {
      // "1234 (name) R ..."
      String stat = new String(buffer, 0, Math.max(0, file.read(buffer)), StandardCharsets.UTF_8);
      int nameEnd = stat.lastIndexOf(") ");
      if (nameEnd < 0) {
        return false;
      }
      String name = stat.substring(stat.indexOf('(') + 1, nameEnd);
      if (NOT_THE_APPS.stream().anyMatch(name::startsWith)) {
        ignored.add(task);
        return false;
      }
      char state = stat.charAt(nameEnd + 2);
      return state == 'R' || state == 'D';
    } catch (IOException ended) {
      return false;
    }
  }
}
