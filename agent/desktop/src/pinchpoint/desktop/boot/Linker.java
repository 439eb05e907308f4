package pinchpoint.desktop.boot;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Set;
import org.robolectric.internal.bytecode.ClassHandler;
import org.robolectric.internal.bytecode.ShadowedObject;

/**
 * Links the dynamic calls that remain, once and for all. Robolectric's linker wraps each in a guard
 * and a handler, so that tests can swap shadows; these cost generated classes and time on each
 * call.
 */
public final class Linker {
  /** The methods of Robolectric's linker that have a namesake here. */
  static final Set<String> METHODS = Set.of("bootstrap", "bootstrapStatic", "bootstrapInit");

  static volatile ClassHandler shadows;

  private Linker() {}

  public static CallSite bootstrap(
      Lookup caller, String name, MethodType type, MethodHandle original, int isNative)
      throws ReflectiveOperationException {
    Class<?> owner = caller.lookupClass();
    MethodHandle shadow = shadows.findShadowMethodHandle(owner, name, type, false, isNative == 1);
    if (shadow != null && shadow.type().parameterType(0) != owner) {
      MethodHandle shadowOf =
          MethodHandles.publicLookup()
              .findVirtual(
                  ShadowedObject.class, "$$robo$getData", MethodType.methodType(Object.class));
      shadow =
          MethodHandles.filterArguments(
              shadow.asType(shadow.type().changeParameterType(0, Object.class)), 0, shadowOf);
    }
    return callOf(Guards.around(owner, name, shadow == null ? original : shadow), type);
  }

  public static CallSite bootstrapStatic(
      Lookup caller, String name, MethodType type, MethodHandle original, int isNative)
      throws IllegalAccessException {
    Class<?> owner = caller.lookupClass();
    MethodHandle shadow = shadows.findShadowMethodHandle(owner, name, type, true, isNative == 1);
    return callOf(Guards.around(owner, name, shadow == null ? original : shadow), type);
  }

  public static CallSite bootstrapInit(Lookup caller, String name, MethodType type) {
    return callOf(shadows.getShadowCreator(caller.lookupClass()), type);
  }

  private static CallSite callOf(MethodHandle target, MethodType type) {
    return new ConstantCallSite(target.asType(type));
  }
}
