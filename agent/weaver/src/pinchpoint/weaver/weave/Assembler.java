package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchElement;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchPayload;
import com.android.tools.smali.dexlib2.iface.instruction.formats.Instruction21t;
import com.android.tools.smali.dexlib2.iface.instruction.formats.Instruction22t;
import com.android.tools.smali.dexlib2.iface.instruction.formats.Instruction31t;
import com.android.tools.smali.dexlib2.iface.instruction.formats.PackedSwitchPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction10x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction20t;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction21t;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction22t;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction30t;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction31t;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutablePackedSwitchPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableSparseSwitchPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableSwitchElement;
import java.util.ArrayList;
import java.util.List;

/** Lays out instructions and jumps, making each jump as wide as its distance needs. */
final class Assembler {
  /** dexlib2 may yet widen each const-string by half, and it would not widen an if to match. */
  private static final int NEAR = Short.MAX_VALUE * 2 / 3 - 8;

  private static final Instruction NOP = new ImmutableInstruction10x(Opcode.NOP);

  /** A place in the code. */
  static final class Spot {
    private int position = -1;
  }

  private static final class Jump {
    /** An if or a use of a payload, whose offset is replaced; null for a goto. */
    final Instruction original;

    final Spot target;
    boolean far;

    Jump(Instruction original, Spot target) {
      this.original = original;
      this.target = target;
    }

    int codeUnits() {
      if (original == null) {
        return far ? 3 : 2;
      }
      return original.getCodeUnits() + (far ? 3 : 0);
    }

    boolean reachesEverywhere() {
      return far || original instanceof Instruction31t;
    }
  }

  /** Cases are relative to their {@code user}, and are null for array data. */
  private record Payload(Instruction original, Spot start, Spot user, List<Spot> cases) {}

  private final List<Object> items = new ArrayList<>();
  private final List<Payload> payloads = new ArrayList<>();
  private int[] addresses;

  void add(Instruction instruction) {
    items.add(instruction);
  }

  Spot here() {
    Spot spot = new Spot();
    place(spot);
    return spot;
  }

  void place(Spot spot) {
    spot.position = items.size();
  }

  void goTo(Spot target) {
    items.add(new Jump(null, target));
  }

  void branch(Instruction condition, Spot target) {
    items.add(new Jump(condition, target));
  }

  /** A switch, with its cases, or a fill-array-data, with null. The payload goes at the end. */
  void withPayload(Instruction user, Instruction payload, List<Spot> cases) {
    Spot start = new Spot();
    payloads.add(new Payload(payload, start, here(), cases));
    items.add(new Jump(user, start));
  }

  /** Known once the code is {@link #finish finished}. */
  int addressOf(Spot spot) {
    return addresses[spot.position];
  }

  List<Instruction> finish() {
    int codeEnd = items.size();
    for (Payload payload : payloads) {
      place(payload.start());
      items.add(payload);
    }
    do {
      layOut(codeEnd);
    } while (widenJumps());

    List<Instruction> code = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Jump jump) {
        writeJump(code, jump, addressOf(jump.target) - addresses[i]);
      } else if (items.get(i) instanceof Payload payload) {
        if (addresses[i] != addresses[i - 1] + codeUnits(items.get(i - 1))) {
          code.add(NOP);
        }
        code.add(relocated(payload));
      } else {
        code.add((Instruction) items.get(i));
      }
    }
    return code;
  }

  private void layOut(int codeEnd) {
    addresses = new int[items.size() + 1];
    for (int i = 0; i < items.size(); i++) {
      // Payloads are aligned to four bytes.
      addresses[i] += i >= codeEnd ? addresses[i] % 2 : 0;
      addresses[i + 1] = addresses[i] + codeUnits(items.get(i));
    }
  }

  private boolean widenJumps() {
    boolean widened = false;
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Jump jump && !jump.reachesEverywhere()) {
        int offset = addressOf(jump.target) - addresses[i];
        // Only goto/32 may jump to itself.
        jump.far = offset == 0 || Math.abs(offset) > NEAR;
        widened |= jump.far;
      }
    }
    return widened;
  }

  private static int codeUnits(Object item) {
    if (item instanceof Jump jump) {
      return jump.codeUnits();
    }
    return (item instanceof Payload payload ? payload.original() : (Instruction) item)
        .getCodeUnits();
  }

  private static void writeJump(List<Instruction> code, Jump jump, int offset) {
    if (jump.original == null) {
      code.add(
          jump.far
              ? new ImmutableInstruction30t(Opcode.GOTO_32, offset)
              : new ImmutableInstruction20t(Opcode.GOTO_16, offset));
    } else if (jump.original instanceof Instruction31t user) {
      code.add(new ImmutableInstruction31t(user.getOpcode(), user.getRegisterA(), offset));
    } else if (jump.far) {
      code.add(condition(jump.original, opposite(jump.original.getOpcode()), jump.codeUnits()));
      code.add(new ImmutableInstruction30t(Opcode.GOTO_32, offset - jump.original.getCodeUnits()));
    } else {
      code.add(condition(jump.original, jump.original.getOpcode(), offset));
    }
  }

  private static Instruction condition(Instruction original, Opcode opcode, int offset) {
    return original instanceof Instruction22t two
        ? new ImmutableInstruction22t(opcode, two.getRegisterA(), two.getRegisterB(), offset)
        : new ImmutableInstruction21t(opcode, ((Instruction21t) original).getRegisterA(), offset);
  }

  /** Conditions are listed in opposite pairs: eq and ne, lt and ge, gt and le. */
  private static Opcode opposite(Opcode condition) {
    int first = Opcode.IF_EQ.ordinal();
    return Opcode.values()[first + ((condition.ordinal() - first) ^ 1)];
  }

  private Instruction relocated(Payload payload) {
    if (!(payload.original() instanceof SwitchPayload table)) {
      return payload.original();
    }
    List<SwitchElement> cases = new ArrayList<>();
    for (SwitchElement element : table.getSwitchElements()) {
      int offset = addressOf(payload.cases().get(cases.size())) - addressOf(payload.user());
      cases.add(new ImmutableSwitchElement(element.getKey(), offset));
    }
    return table instanceof PackedSwitchPayload
        ? new ImmutablePackedSwitchPayload(cases)
        : new ImmutableSparseSwitchPayload(cases);
  }
}
