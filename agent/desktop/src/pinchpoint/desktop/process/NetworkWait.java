package pinchpoint.desktop.process;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Waits for the servers that the app's threads are waiting for. Main thread only. */
final class NetworkWait {
  private static final long PATIENCE_NS = 3_000_000_000L;
  private static final long POLL_NS = 2_000_000;
  private static final Set<String> ASKING =
      Set.of(
          "java.net.InetAddress.getAllByName",
          "sun.nio.ch.NioSocketImpl.connect",
          "sun.nio.ch.NioSocketImpl.read");

  /** Threads that have outlasted our patience, as one that listens for pushed messages does. */
  private final Set<Thread> listening = new HashSet<>();

  /** Returns whether a reply came, which leaves its thread with work to do. */
  boolean await(long sinceNs) {
    for (boolean waited = false; ; waited = true) {
      List<Thread> asking =
          new ArrayList<>(
              AppThreads.GROUP.others().stream().filter(NetworkWait::isAsking).toList());
      listening.retainAll(asking);
      asking.removeAll(listening);
      if (asking.isEmpty()) {
        return waited;
      } else if (System.nanoTime() - sinceNs > PATIENCE_NS) {
        listening.addAll(asking);
        return false;
      }
      LockSupport.parkNanos(POLL_NS);
    }
  }

  private static boolean isAsking(Thread thread) {
    return thread.getState() == Thread.State.RUNNABLE
        && Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> ASKING.contains(frame.getClassName() + "." + frame.getMethodName()));
  }
}
