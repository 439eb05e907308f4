package pinchpoint.desktop.platform;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The JVM never compiles a method that an exception could leave while a lock is held. Probes lie
 * outside the app's handlers, and so does whatever R8 knows cannot throw. This adds handlers of
 * last resort, which release the locks.
 */
final class LockedCode {
  private static final int ALOAD_0 = 0x2a;
  private static final int ALOAD_3 = 0x2d;
  // The JVM takes no method of more than 64 KiB.
  private static final int MAX_INSTRUCTIONS = 8000;

  private final MethodNode method;

  /** For each instruction, the {@code monitorenter}s that are in force, outermost first. */
  private final Map<AbstractInsnNode, List<AbstractInsnNode>> held = new HashMap<>();

  private final Deque<AbstractInsnNode> unvisited = new ArrayDeque<>();
  private final List<AbstractInsnNode> unguarded = new ArrayList<>();
  private boolean isBalanced = true;

  private LockedCode(MethodNode method) {
    this.method = method;
  }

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

  /** Returns whether the method was changed. One whose locks do not nest is left alone. */
  static boolean guard(MethodNode method) {
    AbstractInsnNode[] all = method.instructions.toArray();
    if (all.length > MAX_INSTRUCTIONS
        || Arrays.stream(all).noneMatch(each -> each.getOpcode() == Opcodes.MONITORENTER)) {
      return false;
    }
    LockedCode code = new LockedCode(method);
    code.reach(all[0], List.of());
    while (code.isBalanced && !code.unvisited.isEmpty()) {
      code.visit(code.unvisited.pop());
    }
    if (!code.isBalanced || code.unguarded.isEmpty()) {
      return false;
    }
    code.addHandlers();
    return true;
  }

  private void reach(AbstractInsnNode next, List<AbstractInsnNode> locks) {
    List<AbstractInsnNode> known = next == null ? locks : held.putIfAbsent(next, locks);
    if (known == null) {
      unvisited.push(next);
    } else {
      isBalanced &= known.equals(locks);
    }
  }

  private void visit(AbstractInsnNode at) {
    List<AbstractInsnNode> locks = held.get(at);
    int opcode = at.getOpcode();
    if (mayThrow(opcode) && !isAlwaysCaught(at, locks) && !locks.isEmpty()) {
      unguarded.add(at);
    }
    if (opcode == Opcodes.MONITORENTER) {
      locks = new ArrayList<>(locks);
      locks.add(at);
    } else if (opcode == Opcodes.MONITOREXIT) {
      isBalanced &= !locks.isEmpty();
      locks = locks.subList(0, Math.max(0, locks.size() - 1));
    }
    for (AbstractInsnNode next : successorsOf(at)) {
      reach(next, locks);
    }
  }

  /** Reaches its handlers on the way. */
  private boolean isAlwaysCaught(AbstractInsnNode at, List<AbstractInsnNode> locks) {
    InsnList code = method.instructions;
    int index = code.indexOf(at);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (code.indexOf(block.start) < index && index < code.indexOf(block.end)) {
        reach(block.handler, locks);
        if (block.type == null) {
          return true;
        }
      }
    }
    return false;
  }

  private void addHandlers() {
    Map<AbstractInsnNode, Integer> slots = new HashMap<>();
    Map<List<AbstractInsnNode>, LabelNode> handlers = new HashMap<>();
    for (AbstractInsnNode at : unguarded) {
      LabelNode handler = handlers.computeIfAbsent(held.get(at), locks -> release(locks, slots));
      TryCatchBlockNode block =
          new TryCatchBlockNode(new LabelNode(), new LabelNode(), handler, null);
      method.instructions.insertBefore(at, block.start);
      method.instructions.insert(at, block.end);
      method.tryCatchBlocks.add(block);
    }
    method.maxStack += 2;
  }

  private LabelNode release(List<AbstractInsnNode> locks, Map<AbstractInsnNode, Integer> slots) {
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    for (int i = locks.size() - 1; i >= 0; i--) {
      int slot = slots.computeIfAbsent(locks.get(i), this::keepLockOf);
      method.instructions.add(new VarInsnNode(Opcodes.ALOAD, slot));
      method.instructions.add(new InsnNode(Opcodes.MONITOREXIT));
    }
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    return handler;
  }

  private int keepLockOf(AbstractInsnNode enter) {
    method.instructions.insertBefore(enter, new InsnNode(Opcodes.DUP));
    method.instructions.insertBefore(enter, new VarInsnNode(Opcodes.ASTORE, method.maxLocals));
    return method.maxLocals++;
  }

  private static List<AbstractInsnNode> successorsOf(AbstractInsnNode at) {
    List<AbstractInsnNode> next = new ArrayList<>();
    int opcode = at.getOpcode();
    if (at instanceof TableSwitchInsnNode table) {
      next.addAll(table.labels);
      next.add(table.dflt);
    } else if (at instanceof LookupSwitchInsnNode table) {
      next.addAll(table.labels);
      next.add(table.dflt);
    } else if (at instanceof JumpInsnNode jump) {
      next.add(jump.label);
      if (opcode != Opcodes.GOTO) {
        next.add(at.getNext());
      }
    } else if (opcode != Opcodes.ATHROW && !isIn(opcode, Opcodes.IRETURN, Opcodes.RETURN)) {
      next.add(at.getNext());
    }
    return next;
  }

  /** As the JVM judges it. */
  private static boolean mayThrow(int opcode) {
    return opcode == Opcodes.LDC
        || isIn(opcode, Opcodes.IALOAD, Opcodes.SALOAD)
        || isIn(opcode, Opcodes.IASTORE, Opcodes.SASTORE)
        || isIn(opcode, Opcodes.IDIV, Opcodes.LDIV)
        || isIn(opcode, Opcodes.IREM, Opcodes.LREM)
        || isIn(opcode, Opcodes.GETSTATIC, Opcodes.MONITORENTER)
        || opcode == Opcodes.MULTIANEWARRAY;
  }

  private static boolean isIn(int opcode, int first, int last) {
    return first <= opcode && opcode <= last;
  }
}
