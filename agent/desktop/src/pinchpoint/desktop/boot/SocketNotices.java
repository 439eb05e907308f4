package pinchpoint.desktop.boot;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has the JDK say when a socket is opened or used, which is where Android has its checks. */
final class SocketNotices extends MethodVisitor {
  static final List<String> CLASSES =
      List.of("sun.nio.ch.DatagramChannelImpl", "sun.nio.ch.Net", "sun.nio.ch.NioSocketImpl");

  private static final Set<String> OPENS = Set.of("Net.socket", "Net.serverSocket");
  private static final Set<String> USES =
      Set.of(
          "Net.connect",
          "NioSocketImpl.accept",
          "NioSocketImpl.implRead",
          "NioSocketImpl.implWrite",
          "DatagramChannelImpl.send",
          "DatagramChannelImpl.receive");

  private final String calls;
  private final String notice;

  private SocketNotices(MethodVisitor writer, String calls, String notice) {
    super(Opcodes.ASM9, writer);
    this.calls = calls;
    this.notice = notice;
  }

  /** {@code calls} names the JDK's copy of {@link JdkCalls}. */
  static MethodVisitor add(MethodVisitor writer, String owner, String method, String calls) {
    String name = owner.substring(owner.lastIndexOf('/') + 1) + "." + method;
    return OPENS.contains(name) || USES.contains(name)
        ? new SocketNotices(writer, calls, OPENS.contains(name) ? "openingSocket" : "usingSocket")
        : writer;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    visitMethodInsn(Opcodes.INVOKESTATIC, calls, notice, "()V", false);
  }
}
