package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.robolectric.pluginapi.MethodHandleDecorator;

/** A native method of Android's that has no shadow returns null. This notes when one does. */
final class MissingNatives implements MethodHandleDecorator {
  @Override
  public MethodHandle decorate(
      Class<?> owner, String name, MethodType type, boolean isStatic, MethodHandle shadow) {
    if (shadow != null || type.returnType().isPrimitive() || !isNative(owner, name)) {
      return shadow;
    }
    try {
      Class<?> notes = owner.getClassLoader().loadClass("pinchpoint.desktop.Unanswered");
      MethodHandle note =
          MethodHandles.publicLookup().findStatic(notes, "note", MethodType.methodType(void.class));
      return MethodHandles.foldArguments(MethodHandles.empty(type), note);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(name, impossible);
    }
  }

  private static boolean isNative(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("$$robo$$" + name + "$nativeBinding"));
  }
}
