package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import pinchpoint.weaver.dex.Code;

/**
 * Where a method's probes go, and what each proves.
 *
 * <p>The code is cut into stretches that end at a jump or at an instruction that can throw. Once a
 * stretch begins, all its instructions start, so one probe counts them exactly. Probe zero is the
 * method's entry. The probe goes first in its stretch, except where ART's verifier forbids that.
 */
final class ProbePlan {
  /** One way out of an if or a switch. */
  record Branch(int instruction, int probe) {}

  /** A release handler does next to nothing before its monitor-exit. */
  private static final int MAX_RELEASE_PATH = 16;

  private static final int UNPLACED = -1;

  private final Code code;
  private final int[] probeOf;
  private final List<Branch> branches = new ArrayList<>();
  private final Marks before;
  private final Marks after;
  private final Map<Integer, Map<Integer, List<Mark>>> onJumps = new HashMap<>();
  private int count;

  private ProbePlan(Code code) {
    this.code = code;
    probeOf = new int[code.size()];
    before = new Marks(code.size());
    after = new Marks(code.size());
  }

  static ProbePlan none(Code code) {
    return new ProbePlan(code);
  }

  static ProbePlan entryOnly(Code code) {
    ProbePlan plan = new ProbePlan(code);
    plan.before.add(0, new Mark.Hit(plan.count++));
    return plan;
  }

  static ProbePlan exact(Code code, boolean hasScratch) {
    ProbePlan plan = new ProbePlan(code);
    plan.cutStretches();
    plan.placeStretches(plan.placeReleaseHandlers(hasScratch));
    plan.placeBranches();
    return plan;
  }

  int count() {
    return count;
  }

  /** The probe that proves that an instruction started. */
  int probeOf(int index) {
    return probeOf[index];
  }

  List<Branch> branches() {
    return branches;
  }

  /** Runs however the instruction is reached. */
  List<Mark> before(int index) {
    return before.at(index);
  }

  /** Runs only when the instruction falls through to the next. */
  List<Mark> after(int index) {
    return after.at(index);
  }

  /** Runs only when an if or a switch jumps, by the target. */
  Map<Integer, List<Mark>> onJumps(int index) {
    return onJumps.getOrDefault(index, Map.of());
  }

  private void cutStretches() {
    for (int i = 0; i < code.size(); i++) {
      if (code.isData(i)) {
        probeOf[i] = UNPLACED;
      } else {
        probeOf[i] = i == 0 || code.isTarget(i) || endsStretch(i - 1) ? count++ : probeOf[i - 1];
      }
    }
  }

  private boolean endsStretch(int index) {
    Opcode opcode = code.opcode(index);
    if (opcode == Opcode.MONITOR_EXIT || opcode == Opcode.CONST_CLASS && leadsLock(index)) {
      return false;
    }
    return code.canThrow(index) || !opcode.canContinue() || isBranch(index) || code.isData(index);
  }

  private boolean startsStretch(int index) {
    return probeOf[index] != UNPLACED && (index == 0 || probeOf[index] != probeOf[index - 1]);
  }

  /**
   * Nothing may be called between the start of a handler and the monitor-exit that it is there for,
   * so those stretches are recorded just after it.
   *
   * @return the probes placed
   */
  private BitSet placeReleaseHandlers(boolean hasScratch) {
    BitSet placed = new BitSet();
    for (int start = 0; start < code.size(); start++) {
      List<Integer> path = code.isHandlerStart(start) ? releasePath(start) : List.of();
      for (int index : path) {
        int exit = path.get(path.size() - 1);
        int probe = probeOf[index];
        if (placed.get(probe)) {
          continue;
        }
        placed.set(probe);
        if (index == start && probe != probeOf[exit] && hasScratch) {
          // Several handlers may share the exit, so the one that ran leaves its number behind.
          placeFirst(start, new Mark.Note(probe));
          after.addFirst(exit, new Mark.HitNoted());
        } else {
          after.add(exit, new Mark.Hit(probe));
        }
      }
    }
    return placed;
  }

  /** The instructions from here to a monitor-exit, if nothing can throw or branch on the way. */
  private List<Integer> releasePath(int start) {
    List<Integer> path = new ArrayList<>();
    for (int i = start; i < code.size() && path.size() < MAX_RELEASE_PATH; ) {
      path.add(i);
      if (code.opcode(i) == Opcode.MONITOR_EXIT) {
        return path;
      } else if (!code.opcode(i).canContinue() && code.targets(i).length == 1) {
        i = code.targets(i)[0];
      } else if (endsStretch(i)) {
        break;
      } else {
        i++;
      }
    }
    return List.of();
  }

  private void placeStretches(BitSet placed) {
    for (int i = 0; i < code.size(); i++) {
      if (!startsStretch(i) || placed.get(probeOf[i]) || isNarrowingTest(i)) {
        continue;
      }
      if (code.opcode(i - 1) == Opcode.MONITOR_ENTER) {
        placeAheadOfLock(i - 1, probeOf[i]);
      } else {
        placeFirst(i, new Mark.Hit(probeOf[i]));
      }
    }
  }

  private void placeFirst(int index, Mark mark) {
    boolean mustLead = code.isMoveResult(index) || code.opcode(index) == Opcode.MOVE_EXCEPTION;
    (mustLead ? after : before).add(index, mark);
  }

  /** Nothing may follow monitor-enter directly. It fails only on null, which can be foreseen. */
  private void placeAheadOfLock(int enter, int probe) {
    int start = enter;
    while (start > 0 && leadsLock(start - 1)) {
      start--;
    }
    int lock = code.registerA(enter);
    boolean isClass = false;
    for (int i = enter - 1; i >= start; i--) {
      if (code.registerA(i) == lock) {
        isClass |= code.opcode(i) == Opcode.CONST_CLASS;
        lock = isClass ? lock : code.registerB(i);
      }
    }
    boolean testable = !isClass && lock <= Scratch.MAX_BYTE_REGISTER;
    before.add(start, testable ? new Mark.HitUnlessNull(probe, lock) : new Mark.Hit(probe));
  }

  /** The verifier learns a lock's aliases from a move or two const-class just before it. */
  private boolean leadsLock(int index) {
    if (index + 1 >= code.size() || code.isTarget(index + 1)) {
      return false;
    }
    boolean lockIsNext = code.opcode(index + 1) == Opcode.MONITOR_ENTER;
    return switch (code.opcode(index)) {
      case MOVE_OBJECT, MOVE_OBJECT_FROM16, MOVE_OBJECT_16 -> lockIsNext;
      case CONST_CLASS ->
          lockIsNext
              || code.opcode(index + 1) == Opcode.CONST_CLASS
                  && code.opcode(index + 2) == Opcode.MONITOR_ENTER
                  && !code.isTarget(index + 2);
      default -> false;
    };
  }

  /** The verifier narrows a type only if the test directly follows its instance-of. */
  private boolean isNarrowingTest(int index) {
    return code.opcode(index - 1) == Opcode.INSTANCE_OF
        && (code.opcode(index) == Opcode.IF_EQZ || code.opcode(index) == Opcode.IF_NEZ);
  }

  private void placeBranches() {
    int[] waysIn = new int[code.size() + 1];
    waysIn[0]++;
    for (int i = 0; i < code.size(); i++) {
      waysIn[i] += code.isHandlerStart(i) ? 1 : 0;
      waysIn[i + 1] += code.opcode(i).canContinue() && !code.isData(i) ? 1 : 0;
      for (int target : jumpsOf(i)) {
        waysIn[target]++;
      }
    }
    for (int i = 0; i < code.size(); i++) {
      if (isBranch(i)) {
        placeBranch(i, waysIn);
      }
    }
  }

  private void placeBranch(int index, int[] waysIn) {
    List<Mark> fallThrough = marksOfBranch(index, index + 1, waysIn);
    if (!fallThrough.isEmpty()) {
      after.set(index, fallThrough);
    }
    Map<Integer, List<Mark>> jumps = new TreeMap<>();
    if (isSwitch(index)) {
      // The gaps in a packed switch jump to its default.
      jumps.put(index + 1, fallThrough);
    }
    for (int target : jumpsOf(index)) {
      jumps.put(target, marksOfBranch(index, target, waysIn));
    }
    jumps.values().removeIf(List::isEmpty);
    onJumps.put(index, jumps);
  }

  /** A branch needs a probe of its own only if there are other ways to its target. */
  private List<Mark> marksOfBranch(int index, int target, int[] waysIn) {
    List<Mark> marks = new ArrayList<>();
    if (isNarrowingTest(index)) {
      marks.add(new Mark.Hit(probeOf[index]));
    }
    if (waysIn[target] == 1 && target < code.size() && probeOf[target] != UNPLACED) {
      branches.add(new Branch(index, probeOf[target]));
      marks.forEach(mark -> before.addFirst(target, mark));
      return List.of();
    }
    branches.add(new Branch(index, count));
    marks.add(new Mark.Hit(count++));
    return marks;
  }

  /** Cases that share a target are one branch. */
  private int[] jumpsOf(int index) {
    return isSwitch(index)
        ? Arrays.stream(code.targets(index))
            .filter(target -> target != index + 1)
            .distinct()
            .toArray()
        : code.targets(index);
  }

  private boolean isBranch(int index) {
    return code.opcode(index).canContinue() && code.targets(index).length > 0;
  }

  private boolean isSwitch(int index) {
    return code.opcode(index) == Opcode.PACKED_SWITCH || code.opcode(index) == Opcode.SPARSE_SWITCH;
  }

  /** The marks at each instruction. */
  private static final class Marks {
    private final List<List<Mark>> lists;

    Marks(int instructions) {
      // An empty method has its entry too.
      lists = new ArrayList<>(Collections.nCopies(instructions + 1, List.of()));
    }

    List<Mark> at(int index) {
      return lists.get(index);
    }

    void set(int index, List<Mark> marks) {
      lists.set(index, marks);
    }

    void add(int index, Mark mark) {
      insert(index, at(index).size(), mark);
    }

    void addFirst(int index, Mark mark) {
      insert(index, 0, mark);
    }

    private void insert(int index, int position, Mark mark) {
      if (at(index).isEmpty()) {
        set(index, List.of(mark));
      } else {
        List<Mark> more = new ArrayList<>(at(index));
        more.add(position, mark);
        set(index, more);
      }
    }
  }
}
