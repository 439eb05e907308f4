package pinchpoint.desktop.boot;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The framework of API level 36 is compiled for Java 21, and Frida can enter only Java 17. Nothing
 * but the classes' version number and a few calls stands in the way.
 */
final class Java21Classes extends ClassVisitor {
  private static final int VERSION_AT = 7;
  private static final String MATCH_EXCEPTION = "java/lang/MatchException";
  private static final Set<String> LISTS = Set.of("java/util/List", "java/util/ArrayList");
  private static final Set<String> UTILITIES = Set.of("java/lang/Math", "java/lang/Character");
  private static final Set<String> SUPPLIED =
      Arrays.stream(Java21Calls.class.getDeclaredMethods())
          .filter(method -> Modifier.isPublic(method.getModifiers()))
          .map(method -> method.getName() + Type.getMethodDescriptor(method))
          .collect(Collectors.toSet());

  private Java21Classes(ClassWriter writer) {
    super(Opcodes.ASM9, writer);
  }

  static byte[] forJava17(byte[] code) {
    if (code[VERSION_AT] <= Opcodes.V17) {
      return code;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(code).accept(new Java21Classes(writer), 0);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    super.visit(Opcodes.V17, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    return new MethodVisitor(
        Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, thrown)) {
      @Override
      public void visitTypeInsn(int opcode, String type) {
        super.visitTypeInsn(opcode, known(type));
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String method, String type, boolean isInterface) {
        boolean onList = LISTS.contains(owner);
        String asStatic = onList ? "(Ljava/util/List;" + type.substring(1) : type;
        if ((onList || UTILITIES.contains(owner)) && SUPPLIED.contains(method + asStatic)) {
          String calls = Type.getInternalName(Java21Calls.class);
          super.visitMethodInsn(Opcodes.INVOKESTATIC, calls, method, asStatic, false);
        } else {
          super.visitMethodInsn(opcode, known(owner), method, type, isInterface);
        }
      }
    };
  }

  /** A switch throws this for a case that cannot occur. */
  private static String known(String type) {
    return type.equals(MATCH_EXCEPTION) ? Type.getInternalName(IllegalStateException.class) : type;
  }
}
