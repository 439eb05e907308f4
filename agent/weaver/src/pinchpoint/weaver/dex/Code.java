package pinchpoint.weaver.dex;

import com.android.tools.smali.dexlib2.Format;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.ExceptionHandler;
import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.iface.TryBlock;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import com.android.tools.smali.dexlib2.iface.debug.LineNumber;
import com.android.tools.smali.dexlib2.iface.instruction.FiveRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.OffsetInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.OneRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.ReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.RegisterRangeInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchPayload;
import com.android.tools.smali.dexlib2.iface.instruction.TwoRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.VariableRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.reference.Reference;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableLineNumber;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A method's instructions by index, and where control can go from each. */
public final class Code {
  /** A null {@code type} catches everything. */
  public record Handler(String type, int target) {}

  private static final int[] NOWHERE = {};

  private final List<Instruction> instructions = new ArrayList<>();
  private final Opcode[] opcodes;
  private final int[] addresses;
  private final int[][] targets;
  private final List<List<Handler>> handlers;
  private final Map<Integer, Set<String>> caughtTypes = new HashMap<>();
  private final BitSet jumpTargets = new BitSet();
  private final BitSet handlerStarts = new BitSet();

  public Code(MethodImplementation body) {
    body.getInstructions().forEach(instructions::add);
    opcodes = new Opcode[instructions.size()];
    addresses = new int[size() + 1];
    for (int i = 0; i < size(); i++) {
      opcodes[i] = at(i).getOpcode();
      addresses[i + 1] = addresses[i] + at(i).getCodeUnits();
    }
    targets = new int[size()][];
    for (int i = 0; i < size(); i++) {
      targets[i] = readTargets(i);
      for (int target : targets[i]) {
        jumpTargets.set(target);
      }
    }
    handlers = new ArrayList<>(Collections.nCopies(size(), List.of()));
    body.getTryBlocks().forEach(this::readTryBlock);
  }

  public int size() {
    return opcodes.length;
  }

  public Instruction at(int index) {
    return instructions.get(index);
  }

  /** Outside the code, this is NOP. */
  public Opcode opcode(int index) {
    return index < 0 || index >= size() ? Opcode.NOP : opcodes[index];
  }

  public int registerA(int index) {
    return ((OneRegisterInstruction) at(index)).getRegisterA();
  }

  public int registerB(int index) {
    return ((TwoRegisterInstruction) at(index)).getRegisterB();
  }

  /** The registers that an invoke or a filled-new-array lists. */
  public int[] arguments(int index) {
    int count = ((VariableRegisterInstruction) at(index)).getRegisterCount();
    if (at(index) instanceof RegisterRangeInstruction range) {
      int[] registers = new int[count];
      Arrays.setAll(registers, i -> range.getStartRegister() + i);
      return registers;
    }
    FiveRegisterInstruction five = (FiveRegisterInstruction) at(index);
    int[] registers = {
      five.getRegisterC(),
      five.getRegisterD(),
      five.getRegisterE(),
      five.getRegisterF(),
      five.getRegisterG()
    };
    return Arrays.copyOf(registers, count);
  }

  public Reference reference(int index) {
    return ((ReferenceInstruction) at(index)).getReference();
  }

  /** In 16-bit code units. */
  public int address(int index) {
    return addresses[index];
  }

  /** The first instruction at or after an address; {@link #size} if there is none. */
  public int indexFrom(int address) {
    int found = Arrays.binarySearch(addresses, address);
    return Math.min(found >= 0 ? found : -found - 1, size());
  }

  /** Where a goto or an if jumps to, or each case of a switch. */
  public int[] targets(int index) {
    return targets[index];
  }

  /** The data of a switch or a fill-array-data. */
  public Instruction payload(int index) {
    return at(indexAt(addresses[index] + ((OffsetInstruction) at(index)).getCodeOffset()));
  }

  /** Those of the try range around an instruction, whether or not it can throw. */
  public List<Handler> handlers(int index) {
    return handlers.get(index);
  }

  /** The types that the handlers which start here name. */
  public Set<String> typesCaughtAt(int index) {
    return caughtTypes.getOrDefault(index, Set.of());
  }

  public boolean isHandlerStart(int index) {
    return handlerStarts.get(index);
  }

  /** Whether a jump or an exception leads here. */
  public boolean isTarget(int index) {
    return jumpTargets.get(index) || handlerStarts.get(index);
  }

  /** Whether this is data, or the padding before data. */
  public boolean isData(int index) {
    return opcode(index).format.isPayloadFormat
        || opcode(index) == Opcode.NOP && opcode(index + 1).format.isPayloadFormat;
  }

  /** dexlib2 does not know that fill-array-data throws on a null or short array. */
  public boolean canThrow(int index) {
    return opcode(index).canThrow() || opcode(index) == Opcode.FILL_ARRAY_DATA;
  }

  public boolean isMoveResult(int index) {
    Opcode opcode = opcode(index);
    return opcode == Opcode.MOVE_RESULT
        || opcode == Opcode.MOVE_RESULT_WIDE
        || opcode == Opcode.MOVE_RESULT_OBJECT;
  }

  /**
   * The items from which ART makes a stack trace's lines. In a method that has none it takes the
   * instruction's address, and R8's mapping files count on that.
   */
  public List<DebugItem> itemsForTraces(Iterable<? extends DebugItem> debugItems) {
    List<DebugItem> items = new ArrayList<>();
    debugItems.forEach(items::add);
    if (items.isEmpty()) {
      for (int index = 0; index < size(); index++) {
        if (canThrow(index)) {
          items.add(new ImmutableLineNumber(address(index), address(index)));
        }
      }
    }
    return items;
  }

  /** The source line of each instruction, or zero. */
  public int[] lines(Iterable<? extends DebugItem> debugItems) {
    int[] lines = new int[size()];
    int filled = 0;
    int line = 0;
    for (DebugItem item : debugItems) {
      if (item instanceof LineNumber number) {
        int index = indexFrom(item.getCodeAddress());
        Arrays.fill(lines, filled, index, line);
        filled = index;
        line = Math.max(0, number.getLineNumber());
      }
    }
    Arrays.fill(lines, filled, lines.length, line);
    return lines;
  }

  private int[] readTargets(int index) {
    if (!(at(index) instanceof OffsetInstruction jump) || opcode(index) == Opcode.FILL_ARRAY_DATA) {
      return NOWHERE;
    }
    if (opcode(index).format != Format.Format31t) {
      return new int[] {indexAt(addresses[index] + jump.getCodeOffset())};
    }
    return ((SwitchPayload) payload(index))
        .getSwitchElements().stream()
            .mapToInt(element -> indexAt(addresses[index] + element.getOffset()))
            .toArray();
  }

  private void readTryBlock(TryBlock<? extends ExceptionHandler> block) {
    List<Handler> caught = new ArrayList<>();
    for (ExceptionHandler handler : block.getExceptionHandlers()) {
      int target = indexAt(handler.getHandlerCodeAddress());
      caught.add(new Handler(handler.getExceptionType(), target));
      handlerStarts.set(target);
      if (handler.getExceptionType() != null) {
        caughtTypes.computeIfAbsent(target, key -> new HashSet<>()).add(handler.getExceptionType());
      }
    }
    int end = indexFrom(block.getStartCodeAddress() + block.getCodeUnitCount());
    for (int i = indexFrom(block.getStartCodeAddress()); i < end; i++) {
      handlers.set(i, caught);
    }
  }

  private int indexAt(int address) {
    int index = indexFrom(address);
    if (index == size() || addresses[index] != address) {
      throw new IllegalArgumentException("no instruction starts at address " + address);
    }
    return index;
  }
}
