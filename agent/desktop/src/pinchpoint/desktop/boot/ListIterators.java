package pinchpoint.desktop.boot;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * On Android, an ArrayList's iterator ends where the list ended when it was made. So the last of a
 * list of listeners may remove itself, which the JDK refuses, and the last but one may not. A
 * loaded class cannot gain a field, so subclasses of the JDK's iterators keep that end.
 */
final class ListIterators {
  private static final String LIST = "java/util/ArrayList";
  private static final String FORWARD = LIST + "$Itr";
  private static final String TWO_WAY = LIST + "$ListItr";
  private static final Set<String> JDKS = Set.of(FORWARD, TWO_WAY);
  private static final String OURS = "WithEnd";

  private ListIterators() {}

  static void define() throws IllegalAccessException {
    MethodHandles.Lookup inJdk =
        MethodHandles.privateLookupIn(ArrayList.class, MethodHandles.lookup());
    for (String parent : JDKS) {
      inJdk.defineClass(subclassOf(parent));
    }
  }

  /** Has a method of ArrayList make ours, and give them its size. */
  static void useIn(MethodNode method) {
    for (AbstractInsnNode each : method.instructions.toArray()) {
      if (each instanceof TypeInsnNode made && JDKS.contains(made.desc)) {
        made.desc += OURS;
      } else if (each instanceof MethodInsnNode call && JDKS.contains(call.owner)) {
        method.instructions.insertBefore(call, new VarInsnNode(ALOAD, 0));
        method.instructions.insertBefore(call, new FieldInsnNode(GETFIELD, LIST, "size", "I"));
        call.owner += OURS;
        call.desc = call.desc.replace(")", "I)");
      }
    }
  }

  private static byte[] subclassOf(String parent) {
    String self = parent + OURS;
    boolean isTwoWay = parent.equals(TWO_WAY);
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, self, null, parent, null);
    type.visitField(Opcodes.ACC_PRIVATE, "end", "I", null, null);

    String inherited = "(L" + LIST + (isTwoWay ? ";I)V" : ";)V");
    MethodVisitor code = begin(type, "<init>", inherited.replace(")", "I)"));
    code.visitVarInsn(ALOAD, 1);
    if (isTwoWay) {
      code.visitVarInsn(ILOAD, 2);
    }
    code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", inherited, false);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ILOAD, isTwoWay ? 3 : 2);
    code.visitFieldInsn(PUTFIELD, self, "end", "I");
    end(code, RETURN);

    // The sign of cursor - end.
    code = begin(type, "hasNext", "()Z");
    code.visitFieldInsn(GETFIELD, FORWARD, "cursor", "I");
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, self, "end", "I");
    code.visitInsn(ISUB);
    code.visitLdcInsn(Integer.SIZE - 1);
    code.visitInsn(IUSHR);
    end(code, IRETURN);

    moveEndIn(type, parent, "remove", "()V", -1);
    if (isTwoWay) {
      moveEndIn(type, parent, "add", "(Ljava/lang/Object;)V", 1);
    }
    return type.toByteArray();
  }

  private static void moveEndIn(
      ClassWriter type, String parent, String name, String descriptor, int by) {
    MethodVisitor code = begin(type, name, descriptor);
    if (!descriptor.startsWith("()")) {
      code.visitVarInsn(ALOAD, 1);
    }
    code.visitMethodInsn(INVOKESPECIAL, parent, name, descriptor, false);
    code.visitVarInsn(ALOAD, 0);
    code.visitInsn(DUP);
    code.visitFieldInsn(GETFIELD, parent + OURS, "end", "I");
    code.visitLdcInsn(by);
    code.visitInsn(IADD);
    code.visitFieldInsn(PUTFIELD, parent + OURS, "end", "I");
    end(code, RETURN);
  }

  /** With the iterator on the stack. */
  private static MethodVisitor begin(ClassWriter type, String name, String descriptor) {
    MethodVisitor code = type.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
    code.visitVarInsn(ALOAD, 0);
    return code;
  }

  private static void end(MethodVisitor code, int opcode) {
    code.visitInsn(opcode);
    code.visitMaxs(0, 0);
  }
}
