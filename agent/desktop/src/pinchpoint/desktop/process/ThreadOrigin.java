package pinchpoint.desktop.process;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * Knows whether the app's code or the framework's made a thread. The framework keeps its threads in
 * statics and uses them again after a restart; the app's must end with its process.
 */
final class ThreadOrigin extends InheritableThreadLocal<Boolean> {
  private static final ThreadOrigin MADE_BY_APP = new ThreadOrigin();

  private ThreadOrigin() {}

  /** Follows every thread that descends from the calling one. */
  static void track() {
    MADE_BY_APP.set(false);
  }

  static boolean isApps(Thread thread) {
    Object locals = fieldOf(thread, "inheritableThreadLocals");
    if (locals == null) {
      return false;
    }
    try {
      Method getEntry = locals.getClass().getDeclaredMethod("getEntry", ThreadLocal.class);
      getEntry.setAccessible(true);
      Object entry = getEntry.invoke(locals, MADE_BY_APP);
      return entry != null && ReflectionHelpers.<Boolean>getField(entry, "value");
    } catch (ReflectiveOperationException unknownJdk) {
      throw new IllegalStateException(unknownJdk);
    }
  }

  /** A field of Thread itself, whatever fields the app's subclass has. */
  private static Object fieldOf(Thread thread, String name) {
    try {
      Field field = Thread.class.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(thread);
    } catch (ReflectiveOperationException unknownJdk) {
      throw new IllegalStateException(unknownJdk);
    }
  }

  /** Runs in the parent, inside the new thread's constructor. */
  @Override
  protected Boolean childValue(Boolean parentIsApps) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(ThreadOrigin::couldBeMaker)
                    .findFirst())
        .map(maker -> maker.getClassLoader() instanceof AppClassLoader)
        .orElse(parentIsApps);
  }

  private static boolean couldBeMaker(Class<?> type) {
    return type.getClassLoader() != null
        && type != ThreadOrigin.class
        && type != android.os.HandlerThread.class;
  }
}
