import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.ReferenceType;
import com.android.tools.smali.dexlib2.analysis.ClassPath;
import com.android.tools.smali.dexlib2.analysis.RegisterType;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.OffsetInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.ReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.WideLiteralInstruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Holds one woven method to the rules of ART's verifier, given that its original met them. */
final class MethodCheck {
  private static final Pattern ADDED_OWNER =
      Pattern.compile("Lio/pinchpoint/woven/.*|Lpinchpoint/core/Hooks;|.*\\$\\$PinchpointRelays;");

  private final Set<String> faults = new TreeSet<>();
  private final Method method;
  private Listing before;
  private Listing after;

  MethodCheck(ClassPath path, Method original, Method woven) {
    method = original;
    try {
      if (usesCallSite(original)) {
        return;
      }
      before = new Listing(path, original);
      after = new Listing(path, woven);
      require(after.failure == null, "cannot be analysed: " + after.failure);
      for (int i = 0; i < after.size(); i++) {
        checkPlacement(i);
        if (isAddedCall(i)) {
          checkAddedCall(i);
        }
      }
      compare();
    } catch (RuntimeException failure) {
      faults.add("cannot be analysed: " + failure);
    }
  }

  Set<String> faults() {
    return faults;
  }

  /** dexlib2's analyser cannot follow invoke-custom, which D8 normally desugars. */
  private static boolean usesCallSite(Method method) {
    for (Instruction instruction : method.getImplementation().getInstructions()) {
      if (instruction.getOpcode().referenceType == ReferenceType.CALL_SITE) {
        return true;
      }
    }
    return false;
  }

  /** Finds each original instruction again, in order, with only added code between them. */
  private void compare() {
    int at = 0;
    int parameters = method.getParameters().size() + (MethodUtil.isStatic(method) ? 0 : 1);
    for (int copies = after.registers > before.registers ? parameters : 0; copies > 0; at++) {
      copies -= after.name(at).startsWith("move") ? 1 : 0;
    }
    int previous = -1;
    for (int i = 0; i < before.size(); i++) {
      if (before.name(i).matches("nop|goto.*|.*payload")) {
        continue;
      }
      for (; !describe(before, i).equals(describe(after, at)); at++) {
        require(
            after.name(at).matches("nop|goto.*|const.*|if-eqz|move-object/from16")
                || isAddedCall(at),
            "an unexpected instruction was added");
      }
      require(before.caught(i).equals(after.caught(at)), "an instruction changed its try range");
      if (isPair(i) && !before.isTarget(i)) {
        require(at == previous + 1 && !after.isTarget(at), "a pair was separated");
      }
      compareTypes(i, at);
      previous = at++;
    }
  }

  private boolean isPair(int second) {
    String first = before.name(second - 1);
    return switch (before.name(second)) {
      case "if-eqz", "if-nez" -> first.equals("instance-of");
      case "monitor-enter" -> first.startsWith("move-object") || first.equals("const-class");
      case "const-class" ->
          first.equals("const-class")
              && before.name(second + 1).equals("monitor-enter")
              && !before.isTarget(second + 1);
      default -> false;
    };
  }

  private void compareTypes(int original, int woven) {
    boolean returns = before.name(original).startsWith("return");
    for (int register = 0; register < before.registers; register++) {
      RegisterType was = before.type(original, register);
      RegisterType is = after.type(woven, register);
      boolean usable =
          was.category != RegisterType.UNKNOWN
              && was.category != RegisterType.UNINIT
              && was.category != RegisterType.CONFLICTED
              && (!returns || before.operands(original).contains(register));
      boolean overwritten =
          before.name(original).equals("move-exception")
              && before.operands(original).contains(register);
      if (usable && !overwritten && (was.category != is.category || was.type != is.type)) {
        faults.add("a register changed type: v" + register + " from " + was + " to " + is);
      }
    }
  }

  private void checkPlacement(int index) {
    String name = after.name(index);
    if (name.startsWith("move-result")) {
      require(
          after.at(index - 1).getOpcode().setsResult()
              && !isAddedCall(index - 1)
              && !after.isTarget(index),
          "move-result does not follow its call");
    } else if (name.equals("move-exception") && isReached(index)) {
      require(
          after.handlerStarts.contains(index)
              && !after.jumpTargets.contains(index)
              && !isFallenInto(index),
          "move-exception does not start a handler");
    } else if (name.endsWith("payload")) {
      require(after.addresses.get(index) % 2 == 0, "a payload is not aligned");
      require(!isFallenInto(index), "execution reaches a payload");
    } else if (after.at(index) instanceof OffsetInstruction jump) {
      require(jump.getCodeOffset() != 0 || name.equals("goto/32"), "a short jump has offset zero");
    }
    if (after.catchAllStarts.contains(index)) {
      checkRelease(index);
    }
  }

  private void checkRelease(int start) {
    boolean called = false;
    for (int i = start, steps = 0; steps < 40; steps++) {
      if (after.name(i).equals("monitor-exit")) {
        require(!called, "a call comes before the lock's release");
      }
      called |= isAddedCall(i);
      Opcode opcode = after.at(i).getOpcode();
      if (after.name(i).startsWith("goto")) {
        i = after.target(i);
      } else if (isAddedCall(i)
          || !opcode.canThrow()
              && opcode.canContinue()
              && !(after.at(i) instanceof OffsetInstruction)) {
        i++;
      } else {
        return;
      }
    }
  }

  private void checkAddedCall(int index) {
    require(after.caught(index).isEmpty(), "an added call is inside a try range");
    int previous = after.name(index - 1).matches("const(/16)?") ? index - 2 : index - 1;
    require(!after.name(previous).equals("monitor-enter"), "a call follows monitor-enter");
    MethodReference called =
        (MethodReference) ((ReferenceInstruction) after.at(index)).getReference();
    List<Integer> operands = after.operands(index);
    require(operands.size() == called.getParameterTypes().size(), "an added call lacks arguments");
    for (int i = 0; i < operands.size() && isReached(index); i++) {
      byte category = after.type(index, operands.get(i)).category;
      boolean fits =
          called.getParameterTypes().get(i).equals("I")
              ? category >= RegisterType.NULL && category <= RegisterType.INTEGER
              : category == RegisterType.NULL || category == RegisterType.REFERENCE;
      require(fits, "an added call has an argument of the wrong type");
    }
  }

  private boolean isReached(int index) {
    return after.registers == 0 || after.type(index, 0).category != RegisterType.UNKNOWN;
  }

  private boolean isFallenInto(int index) {
    return after.at(index - 1).getOpcode().canContinue()
        && !after.name(index - 1).endsWith("payload")
        && after.registers > 0
        && isReached(index - 1);
  }

  private boolean isAddedCall(int index) {
    return after.name(index).startsWith("invoke-static")
        && ((ReferenceInstruction) after.at(index)).getReference() instanceof MethodReference called
        && ADDED_OWNER.matcher(called.getDefiningClass()).matches();
  }

  /** Alike for an instruction and for its widened or inverted form. */
  private static List<Object> describe(Listing code, int index) {
    Instruction instruction = code.at(index);
    String name = code.name(index);
    return List.of(
        name.startsWith("if-") ? "if" : name.startsWith("const-string") ? "const-string" : name,
        code.operands(index),
        instruction instanceof ReferenceInstruction named ? named.getReference() : "",
        instruction instanceof WideLiteralInstruction literal ? literal.getWideLiteral() : "");
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }
}
