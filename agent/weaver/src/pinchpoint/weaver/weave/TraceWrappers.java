package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.iface.MethodParameter;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.immutable.ImmutableExceptionHandler;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethod;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodImplementation;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodParameter;
import com.android.tools.smali.dexlib2.immutable.ImmutableTryBlock;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction21s;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction22c;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction23x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction32x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction3rc;
import com.android.tools.smali.dexlib2.immutable.reference.ImmutableTypeReference;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import com.android.tools.smali.dexlib2.util.TypeUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import pinchpoint.weaver.dex.Names;

/**
 * Traces a method by putting a wrapper in its place. The code moves to a private namesake with one
 * more parameter, which takes one more register at the end, so that no instruction has to change.
 */
final class TraceWrappers {
  private static final String TRACES = "Lpinchpoint/core/Traces;";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final MethodReference ENTER =
      Generated.reference(TRACES, "enterWith", OBJECT, "Ljava/lang/String;", OBJECT, "[" + OBJECT);
  private static final MethodReference RETURNED =
      Generated.reference(TRACES, "returned", "V", OBJECT, OBJECT);
  private static final MethodReference RETURNED_NOTHING =
      Generated.reference(TRACES, "returnedNothing", "V", OBJECT);
  private static final MethodReference THREW =
      Generated.reference(TRACES, "threw", "V", OBJECT, OBJECT);
  private static final Map<String, String> BOXES =
      Map.of(
          "Z",
          "Boolean",
          "B",
          "Byte",
          "C",
          "Character",
          "S",
          "Short",
          "I",
          "Integer",
          "J",
          "Long",
          "F",
          "Float",
          "D",
          "Double");
  private static final int MAX_ARGUMENT_REGISTERS = 255;
  private static final int MAX_REGISTERS = 65_535;

  // The wrapper's registers. The first two later hold the result.
  private static final int NAME = 0;
  private static final int RECEIVER = 1;
  private static final int ARRAY = 2;
  private static final int NUMBER = 3;
  private static final int VALUE = 4;
  private static final int CALL = 5;
  private static final int COPIES = 6;

  private final Method method;
  private final List<Instruction> code = new ArrayList<>();
  private final List<ImmutableTryBlock> tries = new ArrayList<>();
  private final boolean isStatic;
  private final int width;
  private final int parameters;

  private TraceWrappers(Method method) {
    this.method = method;
    isStatic = MethodUtil.isStatic(method);
    width = MethodUtil.getParameterRegisterCount(method);
    parameters = COPIES + width + 1;
  }

  /** {@code wanted} is given a class's name, a dot and a method's name. */
  static ClassDef addTo(ClassDef type, Predicate<String> wanted) {
    // Old DEX files may have no private method in an interface.
    if (AccessFlags.INTERFACE.isSet(type.getAccessFlags()) || Relays.isOne(type)) {
      return type;
    }
    String prefix = Names.dotted(type.getType()) + ".";
    List<Method> methods = new ArrayList<>();
    boolean changed = false;
    for (Method method : type.getMethods()) {
      if (wanted.test(prefix + method.getName()) && canWrap(method)) {
        Method moved = moved(method);
        methods.add(moved);
        methods.add(Woven.method(method, new TraceWrappers(method).around(moved)));
        changed = true;
      } else {
        methods.add(method);
      }
    }
    return changed ? Woven.type(type, methods) : type;
  }

  private static boolean canWrap(Method method) {
    return method.getImplementation() != null
        && !method.getName().equals("<clinit>")
        && method.getImplementation().getRegisterCount() < MAX_REGISTERS
        && MethodUtil.getParameterRegisterCount(method) < MAX_ARGUMENT_REGISTERS;
  }

  private static Method moved(Method method) {
    List<MethodParameter> parameters = new ArrayList<>();
    for (MethodParameter each : method.getParameters()) {
      parameters.add(new ImmutableMethodParameter(each.getType(), null, each.getName()));
    }
    parameters.add(new ImmutableMethodParameter(TRACES, null, null));
    int kept = AccessFlags.STATIC.getValue() | AccessFlags.CONSTRUCTOR.getValue();
    int hidden = AccessFlags.PRIVATE.getValue() | AccessFlags.SYNTHETIC.getValue();
    MethodImplementation body = method.getImplementation();
    return new ImmutableMethod(
        method.getDefiningClass(),
        method.getName(),
        parameters,
        method.getReturnType(),
        method.getAccessFlags() & kept | hidden,
        null,
        null,
        new ImmutableMethodImplementation(
            body.getRegisterCount() + 1,
            body.getInstructions(),
            body.getTryBlocks(),
            body.getDebugItems()));
  }

  private MethodImplementation around(Method moved) {
    enter();
    int start = size();
    Opcode invoke = isStatic ? Opcode.INVOKE_STATIC_RANGE : Opcode.INVOKE_DIRECT_RANGE;
    code.add(new ImmutableInstruction3rc(invoke, COPIES, width + 1, moved));
    int length = size() - start;
    leave();
    // A handler around a constructor's call would meet an object that is half made.
    if (!MethodUtil.isConstructor(method)) {
      tries.add(
          new ImmutableTryBlock(
              start, length, List.of(new ImmutableExceptionHandler(null, size()))));
      code.add(new ImmutableInstruction11x(Opcode.MOVE_EXCEPTION, VALUE));
      code.add(Generated.call(THREW, VALUE));
      code.add(new ImmutableInstruction11x(Opcode.THROW, VALUE));
    }
    return new ImmutableMethodImplementation(parameters + width, code, tries, null);
  }

  /** Reports the call, and lines up the parameters for the code that has moved. */
  private void enter() {
    code.add(Generated.string(NAME, Names.qualified(method)));
    set(RECEIVER, 0);
    if (!isStatic) {
      move(OBJECT, COPIES, parameters);
      if (!MethodUtil.isConstructor(method)) {
        move(OBJECT, RECEIVER, parameters);
      }
    }
    set(NUMBER, method.getParameterTypes().size());
    code.add(
        new ImmutableInstruction22c(
            Opcode.NEW_ARRAY, ARRAY, NUMBER, new ImmutableTypeReference("[" + OBJECT)));
    int offset = isStatic ? 0 : 1;
    int index = 0;
    for (CharSequence each : method.getParameterTypes()) {
      String type = each.toString();
      move(type, COPIES + offset, parameters + offset);
      box(type, parameters + offset);
      set(NUMBER, index++);
      code.add(new ImmutableInstruction23x(Opcode.APUT_OBJECT, VALUE, ARRAY, NUMBER));
      offset += TypeUtils.isWideType(type) ? 2 : 1;
    }
    code.add(Generated.call(ENTER, NAME));
    code.add(new ImmutableInstruction11x(Opcode.MOVE_RESULT_OBJECT, CALL));
    set(NUMBER, 0);
    move(OBJECT, COPIES + width, NUMBER);
  }

  private void leave() {
    String type = method.getReturnType();
    if (type.equals("V")) {
      code.add(Generated.call(RETURNED_NOTHING, CALL));
      code.add(Generated.RETURN);
      return;
    }
    Opcode take =
        byType(type, Opcode.MOVE_RESULT, Opcode.MOVE_RESULT_WIDE, Opcode.MOVE_RESULT_OBJECT);
    code.add(new ImmutableInstruction11x(take, NAME));
    box(type, NAME);
    code.add(Generated.call(RETURNED, VALUE));
    Opcode give = byType(type, Opcode.RETURN, Opcode.RETURN_WIDE, Opcode.RETURN_OBJECT);
    code.add(new ImmutableInstruction11x(give, NAME));
  }

  private void box(String type, int register) {
    if (!BOXES.containsKey(type)) {
      move(type, VALUE, register);
      return;
    }
    String box = "Ljava/lang/" + BOXES.get(type) + ";";
    MethodReference valueOf = Generated.reference(box, "valueOf", box, type);
    int count = TypeUtils.isWideType(type) ? 2 : 1;
    code.add(new ImmutableInstruction3rc(Opcode.INVOKE_STATIC_RANGE, register, count, valueOf));
    code.add(new ImmutableInstruction11x(Opcode.MOVE_RESULT_OBJECT, VALUE));
  }

  private void move(String type, int to, int from) {
    Opcode move = byType(type, Opcode.MOVE_16, Opcode.MOVE_WIDE_16, Opcode.MOVE_OBJECT_16);
    code.add(new ImmutableInstruction32x(move, to, from));
  }

  private void set(int register, int value) {
    code.add(new ImmutableInstruction21s(Opcode.CONST_16, register, value));
  }

  private int size() {
    return code.stream().mapToInt(Instruction::getCodeUnits).sum();
  }

  private static Opcode byType(String type, Opcode narrow, Opcode wide, Opcode object) {
    return TypeUtils.isWideType(type) ? wide : BOXES.containsKey(type) ? narrow : object;
  }
}
