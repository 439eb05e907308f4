package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.reference.FieldReference;
import com.android.tools.smali.dexlib2.iface.reference.TypeReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import pinchpoint.weaver.dex.Code;

/** Works out, forwards, what each register holds before each instruction. */
final class Contents {
  private static final Set<Opcode> ARRAY_READS = EnumSet.range(Opcode.AGET, Opcode.AGET_SHORT);
  private static final Set<Opcode> ARRAY_WRITES = EnumSet.range(Opcode.APUT, Opcode.APUT_SHORT);
  private static final Set<Opcode> MOVES = EnumSet.range(Opcode.MOVE, Opcode.MOVE_OBJECT_16);
  private static final Set<Opcode> LITERALS =
      EnumSet.range(Opcode.CONST_4, Opcode.CONST_STRING_JUMBO);

  private final Code code;
  private final BitSet pending = new BitSet();

  /** Rows are shared between instructions, so none is ever changed in place. */
  private final Content[][] before;

  Contents(Code code, int registerCount, Map<Integer, String> parameters) {
    this.code = code;
    before = new Content[code.size()][];
    Content[] entry = new Content[registerCount];
    Arrays.fill(entry, Content.NOT_A_REFERENCE);
    parameters.forEach((register, type) -> entry[register] = Content.ofType(type));
    flow(entry, 0);
    for (int i; (i = pending.nextSetBit(0)) >= 0; ) {
      pending.clear(i);
      step(i);
    }
  }

  static boolean isMove(Opcode opcode) {
    return MOVES.contains(opcode);
  }

  static boolean isLiteral(Opcode opcode) {
    return LITERALS.contains(opcode);
  }

  boolean isReachable(int index) {
    return before[index] != null;
  }

  Content before(int index, int register) {
    return before[index][register];
  }

  /** A string is pushed where it is used, so its const-string leaves no code that could throw. */
  boolean canThrow(int index) {
    return code.canThrow(index) && !isLiteral(code.opcode(index));
  }

  boolean continues(int index) {
    return code.opcode(index).canContinue() && !usesNullArray(index);
  }

  /** Such an instruction always throws, and nothing tells the type of its element. */
  boolean usesNullArray(int index) {
    Opcode opcode = code.opcode(index);
    if (ARRAY_READS.contains(opcode) || ARRAY_WRITES.contains(opcode)) {
      return before(index, code.registerB(index)).isZero();
    }
    return opcode == Opcode.FILL_ARRAY_DATA && before(index, code.registerA(index)).isZero();
  }

  private void step(int index) {
    Content[] row = before[index];
    if (canThrow(index)) {
      for (Code.Handler handler : code.handlers(index)) {
        flow(row, handler.target());
      }
    }
    for (int target : code.targets(index)) {
      flow(row, target);
    }
    if (continues(index)) {
      boolean writes = code.opcode(index).setsRegister();
      flow(writes ? with(row, code.registerA(index), written(index)) : row, index + 1);
    }
  }

  private Content written(int index) {
    Opcode opcode = code.opcode(index);
    if (isMove(opcode)) {
      return before(index, code.registerB(index));
    } else if (isLiteral(opcode)) {
      return Content.ofLiteral(code.at(index));
    }
    return switch (opcode) {
      case MOVE_RESULT_OBJECT -> Content.ofType(Calls.resultType(code, index - 1));
      case CHECK_CAST, NEW_ARRAY ->
          Content.ofType(((TypeReference) code.reference(index)).getType());
      case IGET_OBJECT, SGET_OBJECT ->
          Content.ofType(((FieldReference) code.reference(index)).getType());
      case AGET_OBJECT -> {
        String array = before(index, code.registerB(index)).array();
        yield array == null ? Content.REFERENCE : Content.ofType(array.substring(1));
      }
      case MOVE_EXCEPTION, NEW_INSTANCE, CONST_CLASS, CONST_METHOD_HANDLE, CONST_METHOD_TYPE ->
          Content.REFERENCE;
      default -> Content.NOT_A_REFERENCE;
    };
  }

  private void flow(Content[] row, int target) {
    if (target == code.size() || code.opcode(target).format.isPayloadFormat) {
      throw new IllegalArgumentException("execution runs past the end of the code");
    }
    Content[] known = before[target];
    // Where no paths meet, the newer row already includes the older one.
    Content[] merged = known == null || target > 0 && !code.isTarget(target) ? row : known;
    for (int register = 0; merged != row && register < row.length; register++) {
      merged = with(merged, register, merged[register].merge(row[register]));
    }
    if (merged != known) {
      before[target] = merged;
      pending.set(target);
    }
  }

  private static Content[] with(Content[] row, int register, Content content) {
    if (row[register] == content) {
      return row;
    }
    Content[] changed = Arrays.copyOf(row, row.length);
    changed[register] = content;
    return changed;
  }
}
