package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static pinchpoint.weaver.translate.Kind.INT;
import static pinchpoint.weaver.translate.Kind.REFERENCE;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.ReferenceType;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchElement;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchPayload;
import com.android.tools.smali.dexlib2.iface.instruction.ThreeRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.formats.ArrayPayload;
import com.android.tools.smali.dexlib2.iface.reference.FieldReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodHandleReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodProtoReference;
import com.android.tools.smali.dexlib2.iface.reference.TypeReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.translate.Operation.Operand;

/**
 * Chooses the JVM code for each instruction of a method.
 *
 * @param result the kind that the method returns, or null
 * @param labels where to jump for an instruction, by its index; asked only while code is written
 */
record Operations(
    Code code,
    Contents contents,
    Calls calls,
    Constants constants,
    Kind result,
    IntFunction<Label> labels) {

  private static final Set<String> CATCHING_REWORDED =
      Set.of(
          "Ljava/lang/ArithmeticException;",
          "Ljava/lang/ClassCastException;",
          "Ljava/lang/ArrayIndexOutOfBoundsException;",
          "Ljava/lang/IndexOutOfBoundsException;",
          "Ljava/lang/RuntimeException;",
          "Ljava/lang/Exception;");

  /** Not for moves and literals: their kind depends on what reads them later. */
  Operation translate(int index) {
    Opcode opcode = code.opcode(index);
    if (contents.usesNullArray(index)) {
      return Operation.of(Operations::throwNull, null);
    } else if (opcode.setsResult()) {
      return call(index);
    } else if (opcode.referenceType == ReferenceType.FIELD) {
      return field(index);
    }
    return switch (opcode) {
      case NOP -> Operation.storing(null);
      case MOVE_RESULT, MOVE_RESULT_WIDE, MOVE_RESULT_OBJECT -> moveResult(index);
      case MOVE_EXCEPTION -> moveException(index);
      case RETURN_VOID -> Operation.of(RETURN, null);
      case RETURN, RETURN_WIDE, RETURN_OBJECT ->
          Operation.of(result.opcode(IRETURN), null, first(index, result));
      case CONST_CLASS ->
          Operation.of(out -> Constants.push(out, Type.getType(type(index))), REFERENCE);
      case CONST_METHOD_HANDLE ->
          constant(constants.handle((MethodHandleReference) code.reference(index)));
      case CONST_METHOD_TYPE ->
          constant(Constants.methodType((MethodProtoReference) code.reference(index)));
      case MONITOR_ENTER -> Operation.of(MONITORENTER, null, first(index, REFERENCE));
      case MONITOR_EXIT -> Operation.of(MONITOREXIT, null, first(index, REFERENCE));
      case THROW -> Operation.of(ATHROW, null, first(index, REFERENCE));
      case CHECK_CAST ->
          Operation.of(
              resolving(index, onType(CHECKCAST, index)), REFERENCE, first(index, REFERENCE));
      case INSTANCE_OF ->
          Operation.of(
              resolving(index, Backports.instanceOf(type(index))), INT, second(index, REFERENCE));
      case NEW_INSTANCE -> Operation.of(onType(NEW, index), REFERENCE);
      case ARRAY_LENGTH -> Operation.of(ARRAYLENGTH, INT, second(index, REFERENCE));
      case NEW_ARRAY -> ArrayOperations.create(type(index), code.registerB(index));
      case FILL_ARRAY_DATA ->
          ArrayOperations.fill(
              code.registerA(index),
              contents.before(index, code.registerA(index)),
              (ArrayPayload) code.payload(index));
      case AGET,
          AGET_WIDE,
          AGET_OBJECT,
          AGET_BOOLEAN,
          AGET_BYTE,
          AGET_CHAR,
          AGET_SHORT,
          APUT,
          APUT_WIDE,
          APUT_OBJECT,
          APUT_BOOLEAN,
          APUT_BYTE,
          APUT_CHAR,
          APUT_SHORT ->
          ArrayOperations.access(
              (ThreeRegisterInstruction) code.at(index),
              contents.before(index, code.registerB(index)));
      case GOTO, GOTO_16, GOTO_32 -> Operation.of(jump(GOTO, index), null);
      case IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT, IF_LE -> compareTwo(index);
      case IF_EQZ, IF_NEZ, IF_LTZ, IF_GEZ, IF_GTZ, IF_LEZ -> compareWithZero(index);
      case PACKED_SWITCH, SPARSE_SWITCH ->
          Operation.of(out -> writeSwitch(out, index), null, first(index, INT));
      default -> Arithmetic.translate(code, index);
    };
  }

  private Operation call(int index) {
    Operation call =
        code.opcode(index).referenceType == ReferenceType.TYPE
            ? ArrayOperations.createFilled(type(index), code.arguments(index))
            : calls.translate(code, index);
    Kind returned = Kind.of(Calls.resultType(code, index));
    if (returned == null || code.isMoveResult(index + 1)) {
      return call;
    }
    int pop = returned.size() == 2 ? POP2 : POP;
    return new Operation(call.operands(), call.body().andThen(out -> out.visitInsn(pop)), null);
  }

  private Operation moveResult(int index) {
    boolean followsCall = code.opcode(index - 1).setsResult() && !code.isTarget(index);
    Kind returned = followsCall ? Kind.of(Calls.resultType(code, index - 1)) : null;
    if (returned == null) {
      throw new IllegalArgumentException("move-result has no result to take");
    }
    return Operation.storing(returned);
  }

  private Operation moveException(int index) {
    boolean fallenInto =
        index == 0 || contents.isReachable(index - 1) && contents.continues(index - 1);
    if (fallenInto || !code.isHandlerStart(index)) {
      throw new IllegalArgumentException("move-exception has no exception to take");
    }
    if (code.typesCaughtAt(index).stream().noneMatch(CATCHING_REWORDED::contains)) {
      return Operation.storing(REFERENCE);
    }
    String shape = "(Ljava/lang/Throwable;)V";
    Consumer<MethodVisitor> copy = out -> out.visitInsn(DUP);
    return Operation.of(
        copy.andThen(Call.toDevice("libcore/Differences", "reword", shape)), REFERENCE);
  }

  private Operation field(int index) {
    FieldReference field = (FieldReference) code.reference(index);
    boolean isStatic = code.opcode(index).isStaticFieldAccessor();
    boolean reads = code.opcode(index).setsRegister();
    int jvmOpcode = isStatic ? (reads ? GETSTATIC : PUTSTATIC) : (reads ? GETFIELD : PUTFIELD);
    Kind kind = Kind.of(field.getType());
    List<Operand> operands = new ArrayList<>(2);
    if (!isStatic) {
      operands.add(second(index, REFERENCE));
    }
    if (!reads) {
      operands.add(first(index, kind));
    }
    String owner = Names.internal(field.getDefiningClass());
    Consumer<MethodVisitor> access =
        out -> out.visitFieldInsn(jvmOpcode, owner, field.getName(), field.getType());
    CoreApi.Need need = CoreApi.needOf(field);
    return new Operation(
        operands, need == null ? access : need.check().andThen(access), reads ? kind : null);
  }

  // Both instruction sets order their conditions eq, ne, lt, ge, gt, le.
  private Operation compareTwo(int index) {
    int condition = code.opcode(index).ordinal() - Opcode.IF_EQ.ordinal();
    boolean references =
        condition < 2
            && (contents.before(index, code.registerA(index)).isReference()
                || contents.before(index, code.registerB(index)).isReference());
    Kind kind = references ? REFERENCE : INT;
    int jvmOpcode = (references ? IF_ACMPEQ : IF_ICMPEQ) + condition;
    return Operation.of(jump(jvmOpcode, index), null, first(index, kind), second(index, kind));
  }

  private Operation compareWithZero(int index) {
    int condition = code.opcode(index).ordinal() - Opcode.IF_EQZ.ordinal();
    return condition < 2 && contents.before(index, code.registerA(index)).isReference()
        ? Operation.of(jump(IFNULL + condition, index), null, first(index, REFERENCE))
        : Operation.of(jump(IFEQ + condition, index), null, first(index, INT));
  }

  private void writeSwitch(MethodVisitor out, int index) {
    int[] keys =
        ((SwitchPayload) code.payload(index))
            .getSwitchElements().stream().mapToInt(SwitchElement::getKey).toArray();
    Label[] cases = Arrays.stream(code.targets(index)).mapToObj(labels).toArray(Label[]::new);
    Label otherwise = labels.apply(index + 1);
    if (code.opcode(index) == Opcode.PACKED_SWITCH && keys.length > 0) {
      out.visitTableSwitchInsn(keys[0], keys[keys.length - 1], otherwise, cases);
    } else {
      out.visitLookupSwitchInsn(otherwise, keys, cases);
    }
  }

  private Consumer<MethodVisitor> jump(int jvmOpcode, int index) {
    int target = code.targets(index)[0];
    if (code.opcode(target) == Opcode.MOVE_EXCEPTION) {
      throw new IllegalArgumentException("a jump leads to move-exception");
    }
    return out -> out.visitJumpInsn(jvmOpcode, labels.apply(target));
  }

  private Consumer<MethodVisitor> onType(int jvmOpcode, int index) {
    return out -> out.visitTypeInsn(jvmOpcode, Names.internal(Backports.erased(type(index))));
  }

  /** ART refuses a class that the caller may not see even for null, which the JVM lets pass. */
  private Consumer<MethodVisitor> resolving(int index, Consumer<MethodVisitor> test) {
    if (calls.maySee(type(index))) {
      return test;
    }
    return out -> {
      out.visitLdcInsn(Type.getType(type(index)));
      out.visitInsn(POP);
      test.accept(out);
    };
  }

  private static Operation constant(Object value) {
    return Operation.of(out -> out.visitLdcInsn(value), REFERENCE);
  }

  private static void throwNull(MethodVisitor out) {
    out.visitInsn(ACONST_NULL);
    out.visitInsn(ATHROW);
  }

  private String type(int index) {
    return ((TypeReference) code.reference(index)).getType();
  }

  private Operand first(int index, Kind kind) {
    return new Operand(code.registerA(index), kind);
  }

  private Operand second(int index, Kind kind) {
    return new Operand(code.registerB(index), kind);
  }
}
