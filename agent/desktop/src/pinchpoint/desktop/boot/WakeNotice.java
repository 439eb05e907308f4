package pinchpoint.desktop.boot;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has the JDK say when a parked thread is woken, which that thread's state shows only later. */
final class WakeNotice extends MethodVisitor {
  static final String OWNER = "java/util/concurrent/locks/LockSupport";

  private final String calls;

  private WakeNotice(MethodVisitor writer, String calls) {
    super(Opcodes.ASM9, writer);
    this.calls = calls;
  }

  /** {@code calls} names the JDK's copy of {@link JdkCalls}. */
  static MethodVisitor add(MethodVisitor writer, String method, String calls) {
    return method.equals("unpark") ? new WakeNotice(writer, calls) : writer;
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode == Opcodes.RETURN) {
      visitVarInsn(Opcodes.ALOAD, 0);
      visitMethodInsn(Opcodes.INVOKESTATIC, calls, "woke", "(Ljava/lang/Thread;)V", false);
    }
    super.visitInsn(opcode);
  }
}
