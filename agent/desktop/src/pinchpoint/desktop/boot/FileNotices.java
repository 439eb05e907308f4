package pinchpoint.desktop.boot;

import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has java.io ask before it makes or writes a file, as a phone's shared storage would decide. */
final class FileNotices extends MethodVisitor {
  private static final String WRITING = "(Ljava/lang/String;)V";
  private static final Set<String> METHODS =
      Set.of(
          "java/io/File.createNewFile",
          "java/io/File.mkdir",
          "java/io/FileOutputStream.open",
          "java/io/RandomAccessFile.open");

  private final String owner;
  private final String method;
  private final String calls;

  private FileNotices(MethodVisitor writer, String owner, String method, String calls) {
    super(Opcodes.ASM9, writer);
    this.owner = owner;
    this.method = method;
    this.calls = calls;
  }

  /** {@code calls} names the JDK's copy of {@link JdkCalls}. */
  static MethodVisitor add(MethodVisitor writer, String owner, String method, String calls) {
    return METHODS.contains(owner + "." + method)
        ? new FileNotices(writer, owner, method, calls)
        : writer;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (method.equals("open")) {
      visitVarInsn(Opcodes.ALOAD, 1);
    } else {
      visitVarInsn(Opcodes.ALOAD, 0);
      visitFieldInsn(Opcodes.GETFIELD, owner, "path", "Ljava/lang/String;");
    }
    if (owner.endsWith("RandomAccessFile")) {
      visitVarInsn(Opcodes.ILOAD, 2);
      visitMethodInsn(Opcodes.INVOKESTATIC, calls, "opening", "(Ljava/lang/String;I)V", false);
    } else if (method.equals("mkdir")) {
      returnFalseIfRefused();
    } else {
      visitMethodInsn(Opcodes.INVOKESTATIC, calls, "writing", WRITING, false);
    }
  }

  private void returnFalseIfRefused() {
    Label allowed = new Label();
    visitMethodInsn(Opcodes.INVOKESTATIC, calls, "mayWrite", "(Ljava/lang/String;)Z", false);
    visitJumpInsn(Opcodes.IFNE, allowed);
    visitInsn(Opcodes.ICONST_0);
    visitInsn(Opcodes.IRETURN);
    visitLabel(allowed);
    visitFrame(Opcodes.F_SAME, 0, null, 0, null);
  }
}
