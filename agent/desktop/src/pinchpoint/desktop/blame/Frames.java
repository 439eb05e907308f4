package pinchpoint.desktop.blame;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import pinchpoint.desktop.platform.AppClassLoader;

/** Whose code a stack frame is. */
final class Frames {
  private static final String[] CORE = {
    "java.", "jdk.", "sun.", "com.google.common.", "pinchpoint.desktop.libcore."
  };

  private Frames() {}

  static boolean isApps(StackTraceElement frame) {
    return AppClassLoader.isApps(frame);
  }

  static boolean isAndroids(StackTraceElement frame) {
    return !isApps(frame) && isIn(frame, "android.", "com.android.");
  }

  static boolean isOurs(StackTraceElement frame) {
    return !isApps(frame) && isIn(frame, "org.robolectric.", "pinchpoint.");
  }

  static boolean isIn(StackTraceElement frame, String... prefixes) {
    return Stream.of(prefixes).anyMatch(frame.getClassName()::startsWith);
  }

  /** From the first frame that is not the core library's or that of Robolectric's Guava. */
  static List<StackTraceElement> fromThrower(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .dropWhile(frame -> !isApps(frame) && isIn(frame, CORE))
        .toList();
  }

  /** Without the prefix that Robolectric gives a method's twin. */
  static String methodOf(StackTraceElement frame) {
    return frame.getMethodName().replaceFirst("^\\$\\$robo.*\\$", "");
  }

  static String nameOf(StackTraceElement frame) {
    return frame.getClassName() + "." + methodOf(frame);
  }
}
