package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import com.android.tools.smali.dexlib2.Format;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.ProbedCode;
import pinchpoint.weaver.translate.Operation.Operand;

/**
 * Translates a method instruction by instruction, in order. Nothing is merged or moved, so effects
 * and exceptions happen exactly where they do on ART, and probes between them stay truthful.
 */
final class MethodTranslator {
  /** The most that any operation's body pushes above its operands. */
  private static final int STACK_HEADROOM = 5;

  private static final int NO_SLOT = -1;

  private final Hierarchy hierarchy;
  private final MethodImplementation body;
  private final Code code;
  private final Contents contents;
  private final Operation[] operations;
  private final Demand demand;
  private final Label[] labels;
  private final ProbedCode probed;

  /** Where the code of an instruction ends, ahead of its probes, if a try range ends there. */
  private final Label[] rangeEnds;

  private final Label[] rangeStarts;

  /** The JVM variable of each slot, plus one; zero until the slot is first used. */
  private final int[] variables;

  /** The device guards the probes under a lock with handlers, which need an empty stack. */
  private final boolean keepsStackEmpty;

  private ProbeWriter probes;
  private int variableCount;
  private int deepestOperands;
  private int slotLeftOnStack = NO_SLOT;

  /** Throws a runtime exception if the method is not valid Dalvik code. No probes are null. */
  MethodTranslator(Method method, ProbedCode probed, Calls calls, Constants constants) {
    hierarchy = constants.hierarchy();
    body = method.getImplementation();
    this.probed = probed;
    code = probed == null ? new Code(body) : probed.code();
    keepsStackEmpty = probed != null && takesLock(code);
    rangeStarts = new Label[code.size()];
    rangeEnds = new Label[code.size()];
    labels = new Label[code.size() + 1];
    variables = new int[Kind.INT.slot(body.getRegisterCount())];
    Map<Integer, String> parameters = parameters(method, body.getRegisterCount());
    contents = new Contents(code, body.getRegisterCount(), parameters);
    Operations chooser =
        new Operations(
            code, contents, calls, constants, Kind.of(method.getReturnType()), this::wayTo);
    operations = new Operation[code.size()];
    for (int i = 0; i < code.size(); i++) {
      boolean untyped = Contents.isMove(code.opcode(i)) || Contents.isLiteral(code.opcode(i));
      operations[i] = contents.isReachable(i) && !untyped ? chooser.translate(i) : null;
    }
    demand = new Demand(code, contents, operations);
    BitSet unset = demand.atEntry();
    parameters.forEach(
        (register, type) -> {
          variable(register, Kind.of(type));
          unset.clear(Kind.of(type).slot(register));
        });
    if (!unset.isEmpty()) {
      throw new IllegalArgumentException("a register is read before it is written");
    }
  }

  void write(MethodVisitor out) {
    out.visitCode();
    probes = new ProbeWriter(probed, out);
    Map<Integer, Label> discardingHandlers = writeTryRanges(out);
    int[] lines =
        code.lines(
            code.itemsForTraces(probed == null ? body.getDebugItems() : probed.debugItems()));
    int line = 0;
    for (int i = 0; i < code.size(); i++) {
      if (labels[i] != null || code.isTarget(i) || isSwitch(i - 1)) {
        out.visitLabel(label(i));
      }
      if (!contents.isReachable(i)) {
        continue;
      }
      // Only an instruction that is sure to leave code may start a line.
      if (lines[i] != line
          && operations[i] != null
          && code.opcode(i) != Opcode.NOP
          && !code.isMoveResult(i)) {
        Label start = new Label();
        out.visitLabel(start);
        out.visitLineNumber(line = lines[i], start);
      }
      writeInstruction(out, i);
    }
    probes.writeDetours(this::label);
    discardingHandlers.forEach(
        (target, entry) -> {
          out.visitLabel(entry);
          out.visitInsn(POP);
          out.visitJumpInsn(GOTO, label(target));
        });
    out.visitMaxs(deepestOperands + STACK_HEADROOM, variableCount);
  }

  private void writeInstruction(MethodVisitor out, int index) {
    probes.begin(index);
    if (rangeStarts[index] != null) {
      out.visitLabel(rangeStarts[index]);
    }
    if (operations[index] == null) {
      writeCopy(out, index);
    } else {
      writeOperation(out, index);
    }
    if (rangeEnds[index] != null) {
      out.visitLabel(rangeEnds[index]);
    }
    // A switch of the JVM's jumps to its default too.
    if (contents.continues(index) && !isSwitch(index)) {
      probes.fallThrough();
    }
  }

  private static boolean takesLock(Code code) {
    for (int i = 0; i < code.size(); i++) {
      if (code.opcode(i) == Opcode.MONITOR_ENTER) {
        return true;
      }
    }
    return false;
  }

  private boolean isSwitch(int index) {
    Opcode opcode = code.opcode(index);
    return opcode.format == Format.Format31t && opcode != Opcode.FILL_ARRAY_DATA;
  }

  /** A move or a literal is written once for each kind that its register is later read as. */
  private void writeCopy(MethodVisitor out, int index) {
    int register = code.registerA(index);
    for (Kind kind : Kind.ALL) {
      if (demand.before(index + 1, kind.slot(register))) {
        if (Contents.isLiteral(code.opcode(index))) {
          Content.ofLiteral(code.at(index)).pushLiteral(out, kind);
        } else {
          load(out, index, new Operand(code.registerB(index), kind));
        }
        out.visitVarInsn(kind.opcode(ISTORE), variable(register, kind));
      } else if (kind == Kind.REFERENCE && dropsObject(index, register)) {
        kind.push(out, 0);
        out.visitVarInsn(kind.opcode(ISTORE), variable(register, kind));
      }
    }
  }

  /** Nothing reads such a null, but without it the variable would keep its object alive. */
  private boolean dropsObject(int index, int register) {
    return variables[Kind.REFERENCE.slot(register)] != 0
        && contents.before(index, register).admitsNull()
        && contents.before(index + 1, register).isZero();
  }

  private void writeOperation(MethodVisitor out, int index) {
    Operation operation = operations[index];
    int depth = 0;
    for (Operand operand : operation.operands()) {
      if (operand.slot() != slotLeftOnStack) {
        load(out, index, operand);
      }
      slotLeftOnStack = NO_SLOT;
      depth += operand.kind().size();
    }
    deepestOperands = Math.max(deepestOperands, depth);
    operation.body().accept(out);
    if (operation.result() != null) {
      store(out, index, new Operand(code.registerA(index), operation.result()));
    }
  }

  private void load(MethodVisitor out, int index, Operand operand) {
    Content content = contents.before(index, operand.register());
    if (content.literal() != null) {
      content.pushLiteral(out, operand.kind());
    } else {
      out.visitVarInsn(operand.kind().opcode(ILOAD), variable(operand.register(), operand.kind()));
    }
  }

  private void store(MethodVisitor out, int index, Operand result) {
    for (Kind kind : Kind.ALL) {
      if (kind != result.kind() && demand.before(index + 1, kind.slot(result.register()))) {
        throw new IllegalArgumentException("v" + result.register() + " is read as the wrong type");
      }
    }
    if (!demand.before(index + 1, result.slot())) {
      out.visitInsn(result.kind().size() == 2 ? POP2 : POP);
    } else if (!keepsStackEmpty && isOnlyReadFirstBy(index + 1, result.slot())) {
      slotLeftOnStack = result.slot();
    } else {
      out.visitVarInsn(result.kind().opcode(ISTORE), variable(result.register(), result.kind()));
    }
  }

  private boolean isOnlyReadFirstBy(int index, int slot) {
    List<Operand> operands = operations[index] == null ? List.of() : operations[index].operands();
    if (code.isTarget(index) || operands.isEmpty()) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).slot() == slot != (i == 0)) {
        return false;
      }
    }
    return !demand.beyond(index).get(slot);
  }

  /**
   * On the JVM every instruction in a range may reach the handler. So a range starts at one that
   * can throw, where the handler's variables are set, and ends before any jump target.
   *
   * @return an entry point for each handler that does not take its exception
   */
  private Map<Integer, Label> writeTryRanges(MethodVisitor out) {
    Map<Integer, Label> discarding = new TreeMap<>();
    for (int start = 0; start < code.size(); start++) {
      List<Code.Handler> handlers = code.handlers(start);
      if (handlers.isEmpty() || !contents.canThrow(start) || !contents.isReachable(start)) {
        continue;
      }
      int last = start;
      for (int i = start + 1;
          i < code.size()
              && code.handlers(i) == handlers
              && !code.isTarget(i)
              && contents.isReachable(i);
          i++) {
        last = contents.canThrow(i) ? i : last;
      }
      rangeStarts[start] = new Label();
      rangeEnds[last] = new Label();
      for (Code.Handler handler : handlers) {
        // ART passes over a handler for a missing class, where the JVM would fail.
        if (handler.type() != null && !hierarchy.mayExist(handler.type())) {
          continue;
        }
        Label entry =
            code.opcode(handler.target()) == Opcode.MOVE_EXCEPTION
                ? label(handler.target())
                : discarding.computeIfAbsent(handler.target(), target -> new Label());
        String type = handler.type() == null ? null : Names.internal(handler.type());
        out.visitTryCatchBlock(rangeStarts[start], rangeEnds[last], entry, type);
      }
      start = last;
    }
    return discarding;
  }

  /** For a jump from the instruction that is being written. */
  private Label wayTo(int target) {
    Label detour = probes.detourTo(target);
    return detour != null ? detour : label(target);
  }

  private Label label(int index) {
    return labels[index] != null ? labels[index] : (labels[index] = new Label());
  }

  private int variable(int register, Kind kind) {
    int slot = kind.slot(register);
    if (variables[slot] == 0) {
      variables[slot] = variableCount + 1;
      variableCount += kind.size();
    }
    return variables[slot] - 1;
  }

  /** The type of each parameter by its register, in order, with {@code this} first. */
  private static Map<Integer, String> parameters(Method method, int registerCount) {
    Map<Integer, String> parameters = new LinkedHashMap<>();
    int register = registerCount - MethodUtil.getParameterRegisterCount(method);
    if (!MethodUtil.isStatic(method)) {
      parameters.put(register++, method.getDefiningClass());
    }
    for (CharSequence type : method.getParameterTypes()) {
      parameters.put(register, type.toString());
      register += Kind.of(type).size();
    }
    return parameters;
  }
}
