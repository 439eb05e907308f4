package pinchpoint.desktop.process;

import java.util.List;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * Recognises a pool's thread that has nothing to do. How many there are, and since when, depends on
 * the machine's scheduler, so their time-outs must not decide anything.
 */
final class Pools {
  private static final int DEPTH = 12;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private Pools() {}

  /** Whether the calling thread is about to park only until it is given work or retired. */
  static boolean isIdleWorker() {
    List<StackWalker.StackFrame> frames = STACK.walk(all -> all.limit(DEPTH).toList());
    boolean takesTask = false;
    for (StackWalker.StackFrame frame : frames) {
      Class<?> type = frame.getDeclaringClass();
      if (type.getClassLoader() instanceof AppClassLoader) {
        // A coroutine worker is a thread that parks itself, whatever R8 has named its class.
        return Thread.currentThread().getName().startsWith("DefaultDispatcher-worker")
            && type.isInstance(Thread.currentThread());
      } else if (type.getName().endsWith("$DelayedWorkQueue")) {
        return false;
      }
      takesTask |= frame.getMethodName().equals("getTask");
    }
    return takesTask;
  }
}
