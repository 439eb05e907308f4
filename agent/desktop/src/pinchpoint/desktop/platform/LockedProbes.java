package pinchpoint.desktop.platform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The JVM never compiles a method in which a call could throw while a lock is held and no handler
 * would release it. Probes lie outside the app's handlers, so in such a method each gets its own.
 */
final class LockedProbes {
  private static final int ALOAD_0 = 0x2a;
  private static final int ALOAD_3 = 0x2d;
  // Each handler adds four bytes, and the JVM takes no method of more than 64 KiB.
  private static final int MAX_INSTRUCTIONS = 8000;

  private LockedProbes() {}

  /** A guess from the bytes that spares parsing most classes. It errs towards yes. */
  static boolean mayTakeLocks(byte[] code) {
    boolean enters = false;
    for (int i = 2; i < code.length; i++) {
      int opcode = code[i] & 0xff;
      if (opcode == (enters ? Opcodes.MONITOREXIT : Opcodes.MONITORENTER)
          && (code[i - 2] == Opcodes.ALOAD || code[i - 1] >= ALOAD_0 && code[i - 1] <= ALOAD_3)) {
        if (enters) {
          return true;
        }
        enters = true;
      }
    }
    return false;
  }

  /** {@code calls} each follow the push of their number. Returns whether the method was changed. */
  static boolean guard(String owner, MethodNode method, List<AbstractInsnNode> calls) {
    AbstractInsnNode[] all = method.instructions.toArray();
    if (calls.isEmpty()
        || all.length > MAX_INSTRUCTIONS
        || Arrays.stream(all).noneMatch(each -> each.getOpcode() == Opcodes.MONITORENTER)) {
      return false;
    }
    List<TryCatchBlockNode> guards = new ArrayList<>();
    for (AbstractInsnNode call : onEmptyStack(owner, method, calls)) {
      TryCatchBlockNode guard =
          new TryCatchBlockNode(new LabelNode(), new LabelNode(), new LabelNode(), null);
      method.instructions.insertBefore(call.getPrevious(), guard.start);
      method.instructions.insert(call, guard.end);
      method.instructions.add(guard.handler);
      method.instructions.add(new InsnNode(Opcodes.POP));
      method.instructions.add(new JumpInsnNode(Opcodes.GOTO, guard.end));
      guards.add(guard);
    }
    method.tryCatchBlocks.addAll(0, guards);
    return true;
  }

  /** A handler loses the stack, so it can only resume where that holds nothing else. */
  private static List<AbstractInsnNode> onEmptyStack(
      String owner, MethodNode method, List<AbstractInsnNode> calls) {
    try {
      Frame<BasicValue>[] frames = new Analyzer<>(new BasicInterpreter()).analyze(owner, method);
      return calls.stream()
          .filter(
              call -> {
                Frame<BasicValue> frame = frames[method.instructions.indexOf(call)];
                return frame != null && frame.getStackSize() == 1;
              })
          .toList();
    } catch (AnalyzerException leftToTheInterpreter) {
      return List.of();
    }
  }
}
