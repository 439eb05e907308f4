package pinchpoint.desktop.boot;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.robolectric.internal.ShadowProvider;
import org.robolectric.internal.bytecode.ShadowMap;

/** Which methods of a class a shadow could stand in for. It errs towards too many. */
final class ShadowedMethods {
  private final Map<String, Set<String>> shadowsByClass = new HashMap<>();
  private final Set<String> pickedAtRunTime = new HashSet<>();

  ShadowedMethods(Class<?>[] ours) {
    for (ShadowProvider provider : ServiceLoader.load(ShadowProvider.class)) {
      provider.getShadows().forEach(entry -> add(entry.getKey(), entry.getValue()));
      provider.getShadowPickerMap().keySet().forEach(name -> pickedAtRunTime.add(keyOf(name)));
    }
    for (Class<?> shadow : ours) {
      add(ShadowMap.obtainShadowInfo(shadow).shadowedClassName, shadow.getName());
    }
  }

  Predicate<String> of(String className) throws IOException {
    if (pickedAtRunTime.contains(keyOf(className))) {
      return anyMethod -> true;
    }
    Set<String> names = new HashSet<>(Set.of(DragStart.METHOD));
    names.addAll(Guards.methodsOf(className));
    for (String shadow : shadowsByClass.getOrDefault(keyOf(className), Set.of())) {
      collect(shadow, names);
    }
    return names::contains;
  }

  private void add(String className, String shadow) {
    shadowsByClass.computeIfAbsent(keyOf(className), key -> new HashSet<>()).add(shadow);
  }

  /** Robolectric's tables write a nested class in both ways. */
  private static String keyOf(String className) {
    return className.replace('$', '.');
  }

  private static void collect(String shadow, Set<String> names) throws IOException {
    if (shadow.startsWith("java.") || shadow.startsWith("android.")) {
      return;
    }
    ClassReader reader = new ClassReader(shadow);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            if (DisabledShadows.isOff(shadow, name)) {
              return null;
            }
            names.add(name);
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public AnnotationVisitor visitAnnotation(String type, boolean visible) {
                return new AnnotationVisitor(Opcodes.ASM9) {
                  @Override
                  public void visit(String key, Object value) {
                    if (key.equals("methodName")) {
                      names.add((String) value);
                    }
                  }
                };
              }
            };
          }
        },
        ClassReader.SKIP_CODE);
    collect(reader.getSuperName().replace('/', '.'), names);
  }
}
