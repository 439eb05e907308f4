package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.ProbedCode;

/** Writes a method's probes as it is translated. A probe leaves the stack as it was. */
final class ProbeWriter implements IntConsumer {
  private static final String RECORDER = Names.internal(ProbedCode.RECORDER);

  /** A jump with probes on its way goes through the end of the method. */
  private record Detour(Label start, int from, int target) {}

  private final ProbedCode probes;
  private final MethodVisitor out;
  private final List<Detour> detours = new ArrayList<>();
  private final Map<Integer, Label> diverted = new HashMap<>();
  private int index;

  /** Null {@code probes} stand for none. */
  ProbeWriter(ProbedCode probes, MethodVisitor out) {
    this.probes = probes;
    this.out = out;
  }

  /** Comes before the code of each instruction. */
  void begin(int index) {
    this.index = index;
    if (!diverted.isEmpty()) {
      diverted.clear();
    }
    if (probes != null) {
      probes.before(index, this);
    }
  }

  void fallThrough() {
    if (probes != null) {
      probes.after(index, this);
    }
  }

  /** Where the instruction that has begun must jump to in place of {@code target}, or null. */
  Label detourTo(int target) {
    if (probes == null || !probes.probedTargets(index).contains(target)) {
      return null;
    }
    Label start = diverted.get(target);
    if (start == null) {
      diverted.put(target, start = new Label());
      detours.add(new Detour(start, index, target));
    }
    return start;
  }

  void writeDetours(IntFunction<Label> labels) {
    for (Detour detour : detours) {
      out.visitLabel(detour.start());
      probes.onJump(detour.from(), detour.target(), this);
      out.visitJumpInsn(GOTO, labels.apply(detour.target()));
    }
  }

  @Override
  public void accept(int probe) {
    Kind.INT.push(out, probe);
    out.visitMethodInsn(INVOKESTATIC, RECORDER, "hit", "(I)V", false);
  }
}
