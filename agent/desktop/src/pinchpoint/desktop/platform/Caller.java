package pinchpoint.desktop.platform;

import java.util.function.Predicate;

/** Tells the app's calls to Android from those that the device makes to set the phone up. */
public final class Caller {
  private Caller() {}

  /** Whether the call that is being answered is the app's, or Android's on the app's behalf. */
  public static boolean isApp() {
    return isAppFrom(frame -> AppClassLoader.isApps(frame) || isAndroids(frame));
  }

  /** As {@link #isApp}, for a check that a class of java.io has called. */
  public static boolean isAppInJdk() {
    return isAppFrom(frame -> frame.getClassName().startsWith("java.io."));
  }

  private static boolean isAppFrom(Predicate<StackTraceElement> called) {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::toStackTraceElement)
                    .dropWhile(called.negate())
                    .takeWhile(frame -> !AppClassLoader.isApps(frame))
                    .noneMatch(Caller::isDevices));
  }

  private static boolean isAndroids(StackTraceElement frame) {
    return frame.getClassName().startsWith("android.");
  }

  /** The package left out runs the app's threads and messages. */
  private static boolean isDevices(StackTraceElement frame) {
    String name = frame.getClassName();
    return name.startsWith("pinchpoint.") && !name.startsWith("pinchpoint.desktop.process.");
  }
}
