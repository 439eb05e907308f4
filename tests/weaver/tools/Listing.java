import com.android.tools.smali.dexlib2.analysis.AnalyzedInstruction;
import com.android.tools.smali.dexlib2.analysis.ClassPath;
import com.android.tools.smali.dexlib2.analysis.MethodAnalyzer;
import com.android.tools.smali.dexlib2.analysis.RegisterType;
import com.android.tools.smali.dexlib2.iface.ExceptionHandler;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.TryBlock;
import com.android.tools.smali.dexlib2.iface.instruction.FiveRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.OffsetInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.OneRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.RegisterRangeInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchElement;
import com.android.tools.smali.dexlib2.iface.instruction.SwitchPayload;
import com.android.tools.smali.dexlib2.iface.instruction.ThreeRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.TwoRegisterInstruction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A method's instructions, with the register types that dexlib2 infers before each. */
final class Listing {
  final int registers;

  /** Why the analysis stopped short, or null. */
  final RuntimeException failure;

  final List<AnalyzedInstruction> analyzed;
  final List<Integer> addresses = new ArrayList<>();
  final Set<Integer> jumpTargets = new HashSet<>();
  final Set<Integer> catchAllStarts = new HashSet<>();
  final Set<Integer> handlerStarts = new HashSet<>();
  private final Map<Integer, List<String>> caught = new HashMap<>();

  Listing(ClassPath path, Method method) {
    registers = method.getImplementation().getRegisterCount();
    MethodAnalyzer analyzer = new MethodAnalyzer(path, method, null, false);
    failure = analyzer.getAnalysisException();
    analyzed = analyzer.getAnalyzedInstructions();
    analyzed.forEach(instruction -> addresses.add(analyzer.getInstructionAddress(instruction)));
    for (int i = 0; i < size(); i++) {
      if (at(i) instanceof OffsetInstruction && at(target(i)) instanceof SwitchPayload table) {
        for (SwitchElement element : table.getSwitchElements()) {
          jumpTargets.add(indexOf(addresses.get(i) + element.getOffset()));
        }
      } else if (at(i) instanceof OffsetInstruction && !name(i).equals("fill-array-data")) {
        jumpTargets.add(target(i));
      }
    }
    method.getImplementation().getTryBlocks().forEach(this::read);
  }

  int size() {
    return analyzed.size();
  }

  Instruction at(int index) {
    return analyzed.get(index).getOriginalInstruction();
  }

  /** The mnemonic, or nothing outside the code. */
  String name(int index) {
    return index < 0 || index >= size() ? "" : at(index).getOpcode().name;
  }

  int target(int index) {
    return indexOf(addresses.get(index) + ((OffsetInstruction) at(index)).getCodeOffset());
  }

  boolean isTarget(int index) {
    return jumpTargets.contains(index) || handlerStarts.contains(index);
  }

  /** The types that are caught around an instruction. */
  List<String> caught(int index) {
    return caught.getOrDefault(index, List.of());
  }

  RegisterType type(int index, int register) {
    return analyzed.get(index).getPreInstructionRegisterType(register);
  }

  List<Integer> operands(int index) {
    List<Integer> operands = new ArrayList<>();
    if (at(index) instanceof RegisterRangeInstruction range) {
      IntStream.range(0, range.getRegisterCount())
          .forEach(i -> operands.add(range.getStartRegister() + i));
    } else if (at(index) instanceof FiveRegisterInstruction five) {
      return List.of(
              five.getRegisterC(),
              five.getRegisterD(),
              five.getRegisterE(),
              five.getRegisterF(),
              five.getRegisterG())
          .subList(0, five.getRegisterCount());
    }
    if (at(index) instanceof OneRegisterInstruction one) {
      operands.add(one.getRegisterA());
    }
    if (at(index) instanceof TwoRegisterInstruction two) {
      operands.add(two.getRegisterB());
    }
    if (at(index) instanceof ThreeRegisterInstruction three) {
      operands.add(three.getRegisterC());
    }
    return operands;
  }

  private void read(TryBlock<? extends ExceptionHandler> block) {
    List<String> types = new ArrayList<>();
    for (ExceptionHandler handler : block.getExceptionHandlers()) {
      types.add(String.valueOf(handler.getExceptionType()));
      handlerStarts.add(indexOf(handler.getHandlerCodeAddress()));
      if (handler.getExceptionType() == null) {
        catchAllStarts.add(indexOf(handler.getHandlerCodeAddress()));
      }
    }
    int end = block.getStartCodeAddress() + block.getCodeUnitCount();
    for (int i = indexOf(block.getStartCodeAddress()); i < size() && addresses.get(i) < end; i++) {
      caught.put(i, types);
    }
  }

  private int indexOf(int address) {
    int index = Collections.binarySearch(addresses, address);
    if (index < 0) {
      throw new IllegalStateException("address " + address + " is inside an instruction");
    }
    return index;
  }
}
