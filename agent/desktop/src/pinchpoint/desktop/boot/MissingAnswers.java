package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.robolectric.pluginapi.MethodHandleDecorator;

/**
 * Tells Unanswered when Android gives nothing where a phone would. A native method without a shadow
 * returns null or zero, and a shadow of hardware or of the web engine knows only what a test told
 * it.
 */
final class MissingAnswers implements MethodHandleDecorator {
  private static final Pattern ABSENT_PARTS =
      Pattern.compile(
          "android\\.(bluetooth|hardware|media|net\\.wifi|nfc|telephony|webkit\\.WebView)\\b");
  private static final Pattern MAKES_HANDLE = Pattern.compile("Create|Open");

  @Override
  public MethodHandle decorate(
      Class<?> owner, String name, MethodType type, boolean isStatic, MethodHandle shadow) {
    Class<?> returned = type.returnType();
    if (shadow != null) {
      if (returned.isPrimitive() || !ABSENT_PARTS.matcher(owner.getName()).lookingAt()) {
        return shadow;
      }
      Class<?> answer = shadow.type().returnType();
      MethodHandle check = unanswered(owner, "noteIfNothing", Object.class, Object.class);
      return MethodHandles.filterReturnValue(
          shadow, check.asType(MethodType.methodType(answer, answer)));
    } else if (!returned.isPrimitive() && isNative(owner, name)) {
      return MethodHandles.foldArguments(
          MethodHandles.empty(type), unanswered(owner, "note", void.class));
    } else if (returned == long.class
        && MAKES_HANDLE.matcher(name).find()
        && isNative(owner, name)) {
      MethodHandle note = unanswered(owner, "noteNoHandle", void.class, String.class);
      return MethodHandles.foldArguments(MethodHandles.empty(type), note.bindTo(owner.getName()));
    }
    return null;
  }

  /** That class lives with the framework, in another loader. */
  private static MethodHandle unanswered(
      Class<?> owner, String method, Class<?> returned, Class<?>... parameters) {
    try {
      Class<?> notes = owner.getClassLoader().loadClass("pinchpoint.desktop.Unanswered");
      return MethodHandles.publicLookup()
          .findStatic(notes, method, MethodType.methodType(returned, parameters));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(method, impossible);
    }
  }

  private static boolean isNative(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("$$robo$$" + name + "$nativeBinding"));
  }
}
