package pinchpoint.desktop.blame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** One method, and where each of its values comes from. */
final class Code {
  /** Stands for the value of a parameter. {@code this} is number 0. */
  static final class Parameter extends VarInsnNode {
    final int position;

    Parameter(int position) {
      super(Opcodes.ALOAD, position);
      this.position = position;
    }
  }

  final String owner;
  final MethodNode node;

  private final Map<Integer, Set<Integer>> predecessors = new HashMap<>();
  private Frame<SourceValue>[] frames;
  private boolean analysed;

  Code(String owner, MethodNode node) {
    this.owner = owner;
    this.node = node;
  }

  boolean isAt(StackTraceElement frame) {
    return node.name.equals(frame.getMethodName())
        && owner.equals(frame.getClassName().replace('.', '/'));
  }

  <T extends AbstractInsnNode> Stream<T> all(Class<T> kind) {
    return Arrays.stream(node.instructions.toArray()).filter(kind::isInstance).map(kind::cast);
  }

  /** All of the method, if the line is unknown. */
  List<AbstractInsnNode> onLine(int wanted) {
    List<AbstractInsnNode> found = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode each : node.instructions) {
      if (each instanceof LineNumberNode start) {
        line = start.line;
      } else if (each.getOpcode() >= 0 && (wanted <= 0 || line == wanted)) {
        found.add(each);
      }
    }
    return found;
  }

  /** What made the operand that lies this deep in the stack, through any copies and casts. */
  Set<AbstractInsnNode> sourcesOf(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frameAt(user);
    return frame == null || depth >= frame.getStackSize()
        ? Set.of()
        : frame.getStack(frame.getStackSize() - 1 - depth).insns;
  }

  /** What made the value of a variable, as that instruction finds it. */
  Set<AbstractInsnNode> sourcesOfVariable(AbstractInsnNode user, int variable) {
    Frame<SourceValue> frame = frameAt(user);
    return frame == null || variable >= frame.getLocals()
        ? Set.of()
        : frame.getLocal(variable).insns;
  }

  /** The nearest conditional jumps on the ways to an instruction. */
  List<JumpInsnNode> conditionsOf(AbstractInsnNode target) {
    return before(target).stream().filter(Code::isCondition).map(JumpInsnNode.class::cast).toList();
  }

  /** Whether a condition of the instruction's lets a null through to it. */
  boolean isReachedWithNull(AbstractInsnNode target, JumpInsnNode condition) {
    AbstractInsnNode ifNull =
        switch (condition.getOpcode()) {
          case Opcodes.IFNULL -> condition.label;
          case Opcodes.IFNONNULL -> condition.getNext();
          default -> target;
        };
    return ifNull == target || before(target).contains(ifNull);
  }

  /** Whether an exception's handler leads straight to the instruction. */
  boolean isInHandler(AbstractInsnNode target) {
    List<AbstractInsnNode> way = before(target);
    return node.tryCatchBlocks.stream().anyMatch(block -> way.contains(block.handler));
  }

  private List<AbstractInsnNode> before(AbstractInsnNode target) {
    frameAt(target);
    Set<Integer> seen = new HashSet<>();
    List<AbstractInsnNode> found = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>(List.of(node.instructions.indexOf(target)));
    while (!open.isEmpty()) {
      for (int index : predecessors.getOrDefault(open.remove(), Set.of())) {
        AbstractInsnNode each = node.instructions.get(index);
        if (seen.add(index) && found.add(each) && !isCondition(each)) {
          open.add(index);
        }
      }
    }
    return found;
  }

  private static boolean isCondition(AbstractInsnNode instruction) {
    return instruction instanceof JumpInsnNode && instruction.getOpcode() != Opcodes.GOTO;
  }

  /** Null for an instruction that cannot be reached. */
  private Frame<SourceValue> frameAt(AbstractInsnNode instruction) {
    if (!analysed) {
      analysed = true;
      try {
        frames =
            new Analyzer<>(new Sources()) {
              @Override
              protected void newControlFlowEdge(int from, int to) {
                predecessors.computeIfAbsent(to, key -> new HashSet<>()).add(from);
              }
            }.analyze(owner, node);
      } catch (AnalyzerException unsound) {
        // Then nothing is known of its values.
      }
    }
    return frames == null ? null : frames[node.instructions.indexOf(instruction)];
  }

  private final class Sources extends SourceInterpreter {
    Sources() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int variable, Type type) {
      Type[] parameters = Type.getArgumentTypes(node.desc);
      int position = isInstanceMethod && variable == 0 ? 0 : 1;
      for (int slot = isInstanceMethod ? 1 : 0; slot < variable; position++) {
        slot += parameters[position - 1].getSize();
      }
      return new SourceValue(type.getSize(), new Parameter(position));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == Opcodes.CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }
}
