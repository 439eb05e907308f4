package pinchpoint.desktop.boot;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Brings the JDK's own classes closer to Android's core library, as the JVM starts. */
final class CorePatch {
  private CorePatch() {}

  /**
   * Android has no modules, so reflection may reach any member. Returns the classes to redefine.
   */
  static List<ClassDefinition> prepare() throws IOException, ReflectiveOperationException {
    openModules();
    addInterface("SequencedCollection", "java/util/Collection");
    addInterface("SequencedSet", "java/util/SequencedCollection", "java/util/Set");
    addInterface("SequencedMap", "java/util/Map");
    ListIterators.define();
    List<ClassDefinition> edited = new ArrayList<>();
    for (String name : CoreEdits.CLASSES) {
      Class<?> type = Class.forName(name, false, null);
      try (InputStream file = type.getResourceAsStream(JdkPatch.fileOf(name))) {
        ClassNode node = new ClassNode();
        new ClassReader(file).accept(node, 0);
        CoreEdits.apply(node);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        edited.add(new ClassDefinition(type, writer.toByteArray()));
      }
    }
    return edited;
  }

  /** As {@code --add-opens} does, which would be needed for each of some 200 packages. */
  private static void openModules() throws ReflectiveOperationException {
    Method open = Module.class.getDeclaredMethod("implAddOpensToAllUnnamed", String.class);
    open.setAccessible(true);
    for (String name : List.of("java.base", "java.logging", "java.sql", "java.xml")) {
      Module module = ModuleLayer.boot().findModule(name).orElseThrow();
      for (String each : module.getPackages()) {
        open.invoke(module, each);
      }
    }
  }

  /** An app may name these of Android 15's. The translator redirects what it does with them. */
  private static void addInterface(String name, String... parents) throws IllegalAccessException {
    if (Class.forName(Object.class.getModule(), "java.util." + name) == null) {
      ClassWriter type = new ClassWriter(0);
      int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT;
      type.visit(Opcodes.V17, access, "java/util/" + name, null, "java/lang/Object", parents);
      MethodHandles.privateLookupIn(List.class, MethodHandles.lookup())
          .defineClass(type.toByteArray());
    }
  }
}
