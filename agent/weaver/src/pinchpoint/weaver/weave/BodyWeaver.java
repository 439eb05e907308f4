package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.OffsetInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.formats.Instruction31t;
import com.android.tools.smali.dexlib2.immutable.ImmutableExceptionHandler;
import com.android.tools.smali.dexlib2.immutable.ImmutableTryBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.weave.Assembler.Spot;

/**
 * Writes a method's instructions again, with probes and hooks between them.
 *
 * <p>Try ranges are split so that they cover no added call. A covered call would be one more way
 * into the handler, with register types or locks that the verifier never saw there.
 */
final class BodyWeaver {
  /** Leaves room, in a 16-bit length, for dexlib2 to widen strings. */
  private static final int MAX_TRY_UNITS = 40_000;

  private record Detour(Spot start, List<Mark> marks, Spot target) {}

  private record Covered(Spot start, Spot end, List<Code.Handler> handlers) {}

  private final Code code;
  private final ProbePlan plan;
  private final ProbeCalls probes;
  private final HookCalls hooks;
  private final Assembler out = new Assembler();
  private final Spot[] spots;
  private final List<Detour> detours = new ArrayList<>();
  private final List<Covered> covered = new ArrayList<>();

  BodyWeaver(Code code, ProbePlan plan, ProbeCalls probes, HookCalls hooks) {
    this.code = code;
    this.plan = plan;
    this.probes = probes;
    this.hooks = hooks;
    spots = new Spot[code.size()];
    Arrays.setAll(spots, index -> new Spot());
  }

  MethodImplementation weave(List<DebugItem> debugItems) {
    Scratch scratch = probes.scratch();
    hooks.writeEntry(out, scratch);
    scratch.copyParametersDown(out);
    for (int i = 0; i < code.size(); i++) {
      out.place(spots[i]);
      if (!code.isData(i)) {
        probes.write(out, plan.before(i));
        hooks.writeBefore(out, i);
        copyInItsTryRange(i);
        probes.write(out, plan.after(i));
      }
    }
    for (Detour detour : detours) {
      out.place(detour.start());
      probes.write(out, detour.marks());
      out.goTo(detour.target());
    }
    List<Instruction> instructions = out.finish();
    return new Woven.Body(
        scratch.registerCount(),
        instructions,
        tryBlocks(),
        DebugInfo.relocate(
            code.itemsForTraces(debugItems), code, scratch, index -> out.addressOf(spots[index])));
  }

  private void copyInItsTryRange(int index) {
    List<Code.Handler> handlers = code.handlers(index);
    Spot start = handlers.isEmpty() ? null : out.here();
    copy(index);
    if (start != null) {
      covered.add(new Covered(start, out.here(), handlers));
    }
  }

  private void copy(int index) {
    Instruction instruction = code.at(index);
    if (!(instruction instanceof OffsetInstruction)) {
      out.add(instruction);
      return;
    }
    Map<Integer, Spot> diverted = new HashMap<>();
    plan.onJumps(index)
        .forEach(
            (target, marks) -> {
              diverted.put(target, new Spot());
              detours.add(new Detour(diverted.get(target), marks, spots[target]));
            });
    List<Spot> targets = new ArrayList<>();
    for (int target : code.targets(index)) {
      targets.add(diverted.getOrDefault(target, spots[target]));
    }
    if (instruction instanceof Instruction31t) {
      out.withPayload(instruction, code.payload(index), targets);
    } else if (instruction.getOpcode().canContinue()) {
      out.branch(instruction, targets.get(0));
    } else {
      out.goTo(targets.get(0));
    }
  }

  private List<ImmutableTryBlock> tryBlocks() {
    List<ImmutableTryBlock> blocks = new ArrayList<>();
    for (int i = 0; i < covered.size(); i++) {
      List<Code.Handler> handlers = covered.get(i).handlers();
      int start = out.addressOf(covered.get(i).start());
      int end = out.addressOf(covered.get(i).end());
      while (i + 1 < covered.size()
          && covered.get(i + 1).handlers() == handlers
          && out.addressOf(covered.get(i + 1).start()) == end) {
        end = out.addressOf(covered.get(++i).end());
      }
      if (end - start > MAX_TRY_UNITS || blocks.size() == Character.MAX_VALUE) {
        throw new IllegalArgumentException("its try ranges would not fit in a DEX file");
      }
      List<ImmutableExceptionHandler> moved = new ArrayList<>();
      for (Code.Handler handler : handlers) {
        moved.add(
            new ImmutableExceptionHandler(handler.type(), out.addressOf(spots[handler.target()])));
      }
      blocks.add(new ImmutableTryBlock(start, end - start, moved));
    }
    return blocks;
  }
}
