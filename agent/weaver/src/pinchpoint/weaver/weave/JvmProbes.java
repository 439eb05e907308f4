package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.ProbedCode;

/**
 * A plan as the translator takes it. The JVM allows a call anywhere, so a probe that ART makes us
 * note for later, or foresee, is recorded at the place that it stands for.
 */
record JvmProbes(Code code, List<DebugItem> debugItems, ProbePlan plan, int first)
    implements ProbedCode {
  /** The most instructions that a plan leaves between a lock's probe and its monitor-enter. */
  private static final int LOCK_LEAD = 3;

  @Override
  public void before(int index, IntConsumer probe) {
    report(plan.before(index), probe);
  }

  @Override
  public void after(int index, IntConsumer probe) {
    report(plan.after(index), probe);
    if (code.opcode(index) != Opcode.MONITOR_ENTER) {
      return;
    }
    for (int lead = Math.max(0, index - LOCK_LEAD); lead <= index; lead++) {
      for (Mark mark : plan.before(lead)) {
        if (mark instanceof Mark.HitUnlessNull lock && lock.probe() == plan.probeOf(index + 1)) {
          probe.accept(first + lock.probe());
        }
      }
    }
  }

  @Override
  public Set<Integer> probedTargets(int index) {
    return plan.onJumps(index).keySet();
  }

  @Override
  public void onJump(int index, int target, IntConsumer probe) {
    report(plan.onJumps(index).get(target), probe);
  }

  private void report(List<Mark> marks, IntConsumer probe) {
    for (int i = 0; i < marks.size(); i++) {
      if (marks.get(i) instanceof Mark.Hit hit) {
        probe.accept(first + hit.probe());
      } else if (marks.get(i) instanceof Mark.Note note) {
        probe.accept(first + note.probe());
      }
    }
  }
}
