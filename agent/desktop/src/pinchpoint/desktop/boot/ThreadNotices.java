package pinchpoint.desktop.boot;

import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has the JDK say when a thread starts, waits or is woken, and lets the device put that off. */
final class ThreadNotices extends MethodVisitor {
  static final Set<String> OWNERS =
      Set.of(
          "java/lang/Thread",
          "java/lang/ref/ReferenceQueue",
          "java/util/concurrent/ThreadPoolExecutor",
          "java/util/concurrent/locks/LockSupport");

  private static final String THREAD = "Ljava/lang/Thread;";

  private final String method;
  private final String calls;

  /** {@code calls} names the JDK's copy of {@link JdkCalls}. */
  ThreadNotices(MethodVisitor writer, String owner, String method, String calls) {
    super(Opcodes.ASM9, writer);
    this.method = owner.substring(owner.lastIndexOf('/') + 1) + "." + method;
    this.calls = calls;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    switch (method) {
      case "Thread.run" -> call("beginning", "()V");
      case "LockSupport.park" -> call("parking", "()V");
      case "ReferenceQueue.remove" -> call("awaitingGarbage", "()V");
      case "ThreadPoolExecutor.runWorker" -> {
        visitVarInsn(Opcodes.ALOAD, 0);
        call("joining", "(Ljava/util/concurrent/ExecutorService;)V");
      }
      case "Thread.start" -> {
        visitVarInsn(Opcodes.ALOAD, 0);
        call("starting", "(" + THREAD + ")V");
      }
      case "LockSupport.unpark" -> {
        visitVarInsn(Opcodes.ALOAD, 0);
        call("waking", "(" + THREAD + ")" + THREAD);
        visitVarInsn(Opcodes.ASTORE, 0);
      }
      default -> {}
    }
  }

  private void call(String name, String descriptor) {
    visitMethodInsn(Opcodes.INVOKESTATIC, calls, name, descriptor, false);
  }
}
