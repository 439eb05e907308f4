package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.robolectric.pluginapi.MethodHandleDecorator;

/**
 * A device throws IllegalArgumentException for a bad pointer index or history position, and many
 * apps catch just that. Robolectric's MotionEvent throws IllegalStateException.
 */
final class PointerIndexErrors implements MethodHandleDecorator {
  private static final String MOTION_EVENT = "android.view.MotionEvent";

  @Override
  public MethodHandle decorate(
      Class<?> owner, String name, MethodType type, boolean isStatic, MethodHandle shadow) {
    if (shadow == null || !owner.getName().equals(MOTION_EVENT) || !name.startsWith("nativeGet")) {
      return shadow;
    }
    try {
      MethodHandle convert =
          MethodHandles.lookup()
              .findStatic(
                  PointerIndexErrors.class,
                  "asOnDevice",
                  MethodType.methodType(IllegalArgumentException.class, Exception.class));
      MethodHandle raise =
          MethodHandles.throwException(shadow.type().returnType(), IllegalArgumentException.class);
      return MethodHandles.catchException(
          shadow, IllegalStateException.class, MethodHandles.filterArguments(raise, 0, convert));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("asOnDevice", impossible);
    }
  }

  private static IllegalArgumentException asOnDevice(Exception original) {
    IllegalArgumentException converted = new IllegalArgumentException(original.getMessage());
    converted.setStackTrace(
        Arrays.stream(original.getStackTrace())
            .dropWhile(frame -> !frame.getClassName().equals(MOTION_EVENT))
            .toArray(StackTraceElement[]::new));
    return converted;
  }
}
