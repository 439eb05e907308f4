package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import org.robolectric.pluginapi.MethodHandleDecorator;

/**
 * Marks where Android gives nothing where a phone would. A native method without a shadow returns
 * null or zero, and a shadow of hardware knows only what a test told it.
 */
final class MissingAnswers implements MethodHandleDecorator {
  private static final Pattern ABSENT_PARTS =
      Pattern.compile(
          "android\\.(bluetooth|hardware|media|net\\.wifi|nfc|print|speech|telecom|telephony"
              + "|app\\.usage|os\\.(storage|UserManager)"
              + "|location\\.Geocoder|view\\.(Display|inputmethod))\\b");
  // These are null for a file or a screen without the thing.
  private static final Set<String> NULL_ON_A_PHONE_TOO =
      Set.of("getAttribute", "getEmbeddedPicture", "getCutout");
  private static final Pattern MAKES_HANDLE = Pattern.compile("Create|Open");

  @Override
  public MethodHandle decorate(
      Class<?> owner, String name, MethodType type, boolean isStatic, MethodHandle shadow) {
    Class<?> returned = type.returnType();
    if (shadow != null) {
      if (returned.isPrimitive()
          || !ABSENT_PARTS.matcher(owner.getName() + "." + name).lookingAt()
          || NULL_ON_A_PHONE_TOO.contains(name)) {
        return shadow;
      }
      Class<?> answer = shadow.type().returnType();
      MethodHandle check = marking(owner, "ifNothing", Object.class, Object.class);
      return MethodHandles.filterReturnValue(
          shadow, check.asType(MethodType.methodType(answer, answer)));
    } else if (!returned.isPrimitive() && isNative(owner, name)) {
      return MethodHandles.foldArguments(
          MethodHandles.empty(type), marking(owner, "nothing", void.class));
    } else if (returned == long.class
        && MAKES_HANDLE.matcher(name).find()
        && isNative(owner, name)) {
      MethodHandle note = marking(owner, "noHandle", void.class, String.class);
      return MethodHandles.foldArguments(MethodHandles.empty(type), note.bindTo(owner.getName()));
    }
    return null;
  }

  /** That class lives with the framework, in another loader. */
  private static MethodHandle marking(
      Class<?> owner, String method, Class<?> returned, Class<?>... parameters) {
    try {
      Class<?> marks = owner.getClassLoader().loadClass("pinchpoint.desktop.blame.Marks");
      return MethodHandles.publicLookup()
          .findStatic(marks, method, MethodType.methodType(returned, parameters));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(method, impossible);
    }
  }

  private static boolean isNative(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("$$robo$$" + name + "$nativeBinding"));
  }
}
