package pinchpoint.desktop.blame;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the instructions on a line at which an exception can have begun. */
final class Suspects {
  /** The operand at this depth of the stack. */
  record Operand(AbstractInsnNode user, int depth) {}

  private static final Pattern ACTION =
      Pattern.compile("Cannot (invoke|read field|assign field) \"(?:[^\"(]*\\.)?([^\"(.]+)");
  private static final Pattern VARIABLE = Pattern.compile("because \"<local(\\d+)>\" is null");

  private static final Pattern MEMBER =
      Pattern.compile("because (?:the return value of )?\"[^\"(]*\\.([^\"(.\\[]+)[\"(]");

  private Suspects() {}

  /** The JVM's message says what it tried to do with the null, and where it had it from. */
  static Stream<Operand> dereferenced(Code code, List<AbstractInsnNode> line, String message) {
    Matcher action = ACTION.matcher(message);
    String member = action.lookingAt() ? action.group(2) : null;
    return line.stream()
        .filter(each -> member == null ? memberOf(each) == null : member.equals(memberOf(each)))
        .map(each -> new Operand(each, depthOfObject(each)))
        .filter(operand -> operand.depth >= 0)
        .filter(operand -> isDescribedBy(message, code, operand) && !wasTested(code, operand));
  }

  private static boolean isDescribedBy(String message, Code code, Operand operand) {
    Set<AbstractInsnNode> sources = code.sourcesOf(operand.user, operand.depth);
    Matcher variable = VARIABLE.matcher(message);
    if (variable.find()) {
      int number = Integer.parseInt(variable.group(1));
      return sources.equals(code.sourcesOfVariable(operand.user, number));
    }
    Matcher member = MEMBER.matcher(message);
    return !member.find() || sources.stream().anyMatch(e -> member.group(1).equals(memberOf(e)));
  }

  /** What the app has just compared with null is not the null that it overlooked. */
  private static boolean wasTested(Code code, Operand operand) {
    Set<AbstractInsnNode> sources = code.sourcesOf(operand.user, operand.depth);
    List<JumpInsnNode> conditions = code.conditionsOf(operand.user);
    return conditions.size() == 1
        && code.sourcesOf(conditions.get(0), 0).equals(sources)
        && !code.isReachedWithNull(operand.user, conditions.get(0));
  }

  static Stream<Operand> indexed(List<AbstractInsnNode> line) {
    return line.stream().filter(Suspects::readsArray).map(each -> new Operand(each, 1));
  }

  /** Its arguments, and its receiver if it has one. */
  static Stream<Operand> givenTo(MethodInsnNode call) {
    int count =
        Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
    return IntStream.range(0, count).mapToObj(depth -> new Operand(call, depth));
  }

  /** {@code position} is as in {@link Code.Parameter}. */
  static Operand argument(MethodInsnNode call, int position) {
    return new Operand(call, Type.getArgumentCount(call.desc) - position);
  }

  static boolean readsArray(AbstractInsnNode instruction) {
    return instruction.getOpcode() >= Opcodes.IALOAD && instruction.getOpcode() <= Opcodes.SALOAD;
  }

  private static String memberOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return call.name;
    }
    return instruction instanceof FieldInsnNode field ? field.name : null;
  }

  /** Of the operand that may not be null, or -1. */
  private static int depthOfObject(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return opcode == Opcodes.INVOKESTATIC ? -1 : Type.getArgumentCount(call.desc);
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return 2;
    }
    return switch (opcode) {
      case Opcodes.GETFIELD, Opcodes.ARRAYLENGTH, Opcodes.ATHROW, Opcodes.MONITORENTER -> 0;
      case Opcodes.PUTFIELD -> 1;
      default -> readsArray(instruction) ? 1 : -1;
    };
  }
}
