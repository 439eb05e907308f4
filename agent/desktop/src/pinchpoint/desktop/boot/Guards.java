package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import pinchpoint.desktop.rules.ArgumentRules;
import pinchpoint.desktop.rules.ComponentRules;
import pinchpoint.desktop.rules.Guard;
import pinchpoint.desktop.rules.GuardedCall;
import pinchpoint.desktop.rules.MediaRules;
import pinchpoint.desktop.rules.PermissionRules;
import pinchpoint.desktop.rules.RecorderRules;
import pinchpoint.desktop.rules.ThreadRules;
import pinchpoint.desktop.rules.WindowRules;

/** Puts each {@link Guard} in front of its methods. */
final class Guards {
  private static final List<Class<?>> RULES =
      List.of(
          ArgumentRules.class,
          ComponentRules.class,
          MediaRules.class,
          PermissionRules.class,
          RecorderRules.class,
          ThreadRules.class,
          WindowRules.class);

  /** By class and method name. */
  private static final Map<String, Map<String, Method>> CHECKS = new HashMap<>();

  static {
    RULES.stream()
        .flatMap(rules -> Stream.of(rules.getDeclaredMethods()))
        .filter(check -> check.isAnnotationPresent(Guard.class))
        .forEach(Guards::add);
  }

  private Guards() {}

  static Set<String> methodsOf(String className) {
    return CHECKS.getOrDefault(className, Map.of()).keySet();
  }

  /** The target, after its check if it has one. */
  static MethodHandle around(Class<?> owner, String name, MethodHandle target) {
    Method check = CHECKS.getOrDefault(owner.getName(), Map.of()).get(name);
    if (check == null) {
      return target;
    }
    try {
      // The checks that run are those in the framework's loader.
      Class<?> rules = owner.getClassLoader().loadClass(check.getDeclaringClass().getName());
      Class<?> call = owner.getClassLoader().loadClass(GuardedCall.class.getName());
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      MethodHandle describe = lookup.unreflectConstructor(call.getConstructors()[0]).bindTo(name);
      MethodHandle before =
          MethodHandles.filterReturnValue(
                  describe, lookup.unreflect(rules.getMethod(check.getName(), call)))
              .asCollector(Object[].class, target.type().parameterCount())
              .asType(target.type().changeReturnType(void.class));
      return MethodHandles.foldArguments(target, before);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(name, impossible);
    }
  }

  private static void add(Method check) {
    Guard guard = check.getAnnotation(Guard.class);
    for (String owner : guard.on()) {
      for (String name : guard.methods().split(" ")) {
        if (CHECKS.computeIfAbsent(owner, key -> new HashMap<>()).put(name, check) != null) {
          throw new IllegalStateException(owner + "." + name + " is guarded twice");
        }
      }
    }
  }
}
