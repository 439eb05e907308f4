package pinchpoint.desktop.platform;

/** Tells the app's calls to Android from those that the device makes to set the phone up. */
public final class Caller {
  private Caller() {}

  /** Whether the call that is being answered is the app's, or Android's on the app's behalf. */
  public static boolean isApp() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::toStackTraceElement)
                    .dropWhile(frame -> !AppClassLoader.isApps(frame) && !isAndroids(frame))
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
