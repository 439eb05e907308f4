package pinchpoint.desktop.process;

import android.view.Choreographer;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.robolectric.util.ReflectionHelpers;

/**
 * The main thread's thread-local values. The thread serves one process after another, and would
 * keep each one's animations, databases and so all its classes. Main thread only.
 */
public final class MainLocals {
  /** Those from before the first app code ran, such as the Looper and the Choreographer. */
  private static Set<ThreadLocal<?>> devices;

  private MainLocals() {}

  public static void beginProcess() {
    if (devices == null) {
      Choreographer.getInstance();
      devices = Collections.newSetFromMap(new IdentityHashMap<>());
      devices.addAll(inUse());
    }
  }

  public static void endProcess() {
    inUse().stream().filter(each -> !devices.contains(each)).forEach(ThreadLocal::remove);
  }

  private static List<ThreadLocal<?>> inUse() {
    Object map = ReflectionHelpers.getField(Thread.currentThread(), "threadLocals");
    // An entry whose ThreadLocal has been collected still holds its value.
    ReflectionHelpers.callInstanceMethod(map, "expungeStaleEntries");
    Reference<ThreadLocal<?>>[] entries = ReflectionHelpers.getField(map, "table");
    return Arrays.stream(entries)
        .filter(Objects::nonNull)
        .<ThreadLocal<?>>map(Reference::get)
        .filter(Objects::nonNull)
        .toList();
  }
}
