package pinchpoint.desktop.platform;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Classes that stand for missing ones. To find one member by reflection, the JVM loads the types
 * that all of the class's members name, and fails if one is missing. ART does not.
 */
final class Placeholders {
  private static final Set<String> LISTINGS =
      Set.of("getDeclaredMethods0", "getDeclaredFields0", "getDeclaredConstructors0");

  /** These fail on ART too. */
  private static final Set<String> OF_ALL_MEMBERS =
      Set.of("getDeclaredMethods", "getMethods", "getDeclaredFields", "getFields");

  private static final String ERROR = "java/lang/NoClassDefFoundError";

  private Placeholders() {}

  /** Whether it is for such a search that the JVM is loading a class on this thread. */
  static boolean areWanted() {
    List<String> inClass =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .dropWhile(frame -> frame.getClassName().startsWith("pinchpoint."))
                        .dropWhile(frame -> frame.getClassName().equals("java.lang.ClassLoader"))
                        .takeWhile(frame -> frame.getClassName().equals("java.lang.Class"))
                        .map(StackWalker.StackFrame::getMethodName)
                        .toList());
    return !inClass.isEmpty()
        && LISTINGS.contains(inClass.get(0))
        && !OF_ALL_MEMBERS.contains(inClass.get(inClass.size() - 1));
  }

  /** A class that fails as a missing one would, as soon as it is used. */
  static byte[] codeOf(String name) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        Opcodes.V1_8, Opcodes.ACC_PUBLIC, name.replace('.', '/'), null, "java/lang/Object", null);
    MethodVisitor start = type.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    start.visitTypeInsn(Opcodes.NEW, ERROR);
    start.visitInsn(Opcodes.DUP);
    start.visitLdcInsn(name);
    start.visitMethodInsn(Opcodes.INVOKESPECIAL, ERROR, "<init>", "(Ljava/lang/String;)V", false);
    start.visitInsn(Opcodes.ATHROW);
    start.visitMaxs(0, 0);
    return type.toByteArray();
  }
}
