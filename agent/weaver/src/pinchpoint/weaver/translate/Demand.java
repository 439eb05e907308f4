package pinchpoint.weaver.translate;

import java.util.Arrays;
import java.util.BitSet;
import pinchpoint.weaver.dex.Code;

/**
 * Works out, backwards, which registers will be read, and as which kind. That decides whether a
 * literal or a move is an int, a float or null, and it leaves out stores that nothing reads.
 */
final class Demand {
  private static final BitSet NONE = new BitSet();

  private final Code code;
  private final Contents contents;
  private final Operation[] operations;

  /** The {@link Kind#slot slots} that are wanted before each instruction. */
  private final BitSet[] before;

  Demand(Code code, Contents contents, Operation[] operations) {
    this.code = code;
    this.contents = contents;
    this.operations = operations;
    before = new BitSet[code.size() + 1];
    Arrays.fill(before, NONE);
    // Only a change at the target of a backward edge can call for another round.
    BitSet loopHeads = loopHeads();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = code.size() - 1; i >= 0; i--) {
        if (contents.isReachable(i)) {
          BitSet wanted = compute(i);
          changed |= loopHeads.get(i) && !wanted.equals(before[i]);
          before[i] = wanted;
        }
      }
    }
  }

  boolean before(int index, int slot) {
    return before[index].get(slot);
  }

  BitSet atEntry() {
    return (BitSet) before[0].clone();
  }

  /** What is wanted of the old values even once the instruction has read its operands. */
  BitSet beyond(int index) {
    BitSet wanted = new BitSet();
    if (contents.continues(index)) {
      wanted.or(before[index + 1]);
      if (code.opcode(index).setsRegister()) {
        int register = code.registerA(index);
        wanted.clear(Kind.INT.slot(register), Kind.INT.slot(register + 1));
      }
    }
    for (int target : code.targets(index)) {
      wanted.or(before[target]);
    }
    if (contents.canThrow(index)) {
      for (Code.Handler handler : code.handlers(index)) {
        wanted.or(before[handler.target()]);
      }
    }
    return wanted;
  }

  private BitSet compute(int index) {
    BitSet wanted = beyond(index);
    if (operations[index] != null) {
      for (Operation.Operand operand : operations[index].operands()) {
        want(wanted, index, operand.register(), operand.kind());
      }
    } else if (Contents.isMove(code.opcode(index))) {
      for (Kind kind : Kind.ALL) {
        if (before(index + 1, kind.slot(code.registerA(index)))) {
          want(wanted, index, code.registerB(index), kind);
        }
      }
    }
    return wanted;
  }

  private void want(BitSet wanted, int index, int register, Kind kind) {
    // A known literal is pushed where it is used, and needs no variable.
    if (contents.before(index, register).literal() == null) {
      wanted.set(kind.slot(register));
    }
  }

  private BitSet loopHeads() {
    BitSet heads = new BitSet();
    for (int i = 0; i < code.size(); i++) {
      for (int target : code.targets(i)) {
        if (target <= i) {
          heads.set(target);
        }
      }
      for (Code.Handler handler : code.handlers(i)) {
        if (handler.target() <= i) {
          heads.set(handler.target());
        }
      }
    }
    return heads;
  }
}
