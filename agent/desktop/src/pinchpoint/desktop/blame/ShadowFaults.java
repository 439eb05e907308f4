package pinchpoint.desktop.blame;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * Tells what a shadow throws on Android's behalf, such as for a missing asset or package, from what
 * it throws because it is only a shadow.
 */
final class ShadowFaults {
  // These do Android's own work, and throw what a phone would.
  private static final String[] FAITHFUL = {
    "org.robolectric.shadows.ShadowNative",
    "pinchpoint.desktop.platform.AppClassLoader",
    "pinchpoint.desktop.AppSystem",
    "pinchpoint.desktop.process.VirtualClock",
    "pinchpoint.desktop.boot.JdkCalls"
  };
  private static final String[] PLUMBING = {
    "org.robolectric.internal.", "org.robolectric.util.", "org.robolectric.res.android.NativeObj"
  };
  // These know of no hardware but what a test has told them, so they refuse what a phone has.
  private static final Pattern EMPTY_HARDWARE =
      Pattern.compile("\\.Shadow(Bluetooth|Camera(Manager|Device|Capture|Char)|Nfc|MediaCodec)");
  private static final Pattern SPEAKS_TO_A_TEST =
      Pattern.compile("(?i)robolectric|shadow|not (yet )?(implemented|supported)|unimplemented");
  private static final Pattern NULL_VARIABLE = Pattern.compile("because \"(\\w+)\" is null");

  private ShadowFaults() {}

  static Optional<Gap> gapBehind(Throwable root) {
    List<StackTraceElement> frames = Frames.fromThrower(root);
    if (frames.isEmpty()
        || !Frames.isOurs(frames.get(0))
        || root instanceof VirtualMachineError
        || isOnAndroidsBehalf(root, frames.get(0))) {
      return Optional.empty();
    }
    String called =
        frames.stream()
            .takeWhile(frame -> !Frames.isApps(frame))
            .filter(Frames::isAndroids)
            .findFirst()
            .map(Frames::nameOf)
            .orElse("");
    return Optional.of(Rule.MISSING_FRAMEWORK.at(called));
  }

  private static boolean isOnAndroidsBehalf(Throwable root, StackTraceElement thrower) {
    StackTraceElement top = root.getStackTrace()[0];
    String message = String.valueOf(root.getMessage());
    if (Frames.isIn(thrower, FAITHFUL) || isMissingFromApp(root)) {
      return true;
    } else if (Frames.isIn(thrower, PLUMBING)
        || EMPTY_HARDWARE.matcher(thrower.getClassName()).find()
        || root instanceof Error
        || root instanceof UnsupportedOperationException
        || root instanceof ClassCastException
        || root instanceof ReflectiveOperationException) {
      return false;
    } else if (root instanceof IOException || root.getClass().getName().startsWith("android.")) {
      return true;
    } else if (root instanceof NullPointerException && message.startsWith("Cannot ")) {
      return wasGivenNull(message, top);
    } else if (SPEAKS_TO_A_TEST.matcher(message).find()) {
      return false;
    }
    // What is left is deliberate if the shadow threw it, or had an argument checked.
    return top.equals(thrower)
        ? !(root instanceof ArrayIndexOutOfBoundsException || root instanceof ArithmeticException)
        : top.getMethodName().matches("checkArgument|checkNotNull|requireNonNull");
  }

  /** The app's loader asks Robolectric's last. */
  private static boolean isMissingFromApp(Throwable root) {
    return root instanceof ClassNotFoundException
        && Arrays.stream(root.getStackTrace())
            .anyMatch(frame -> Frames.isIn(frame, AppClassLoader.class.getName()));
  }

  /** Android's own method would have met the same null. */
  private static boolean wasGivenNull(String message, StackTraceElement frame) {
    Matcher variable = NULL_VARIABLE.matcher(message);
    return variable.find()
        && new Classes(ShadowFaults.class.getClassLoader())
            .methodsAt(frame).stream().anyMatch(code -> isParameter(variable.group(1), code.node));
  }

  private static boolean isParameter(String name, MethodNode method) {
    int slots = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    int end = (method.access & Opcodes.ACC_STATIC) == 0 ? slots : slots - 1;
    return method.localVariables != null
        && method.localVariables.stream().anyMatch(v -> v.name.equals(name) && v.index < end);
  }
}
