package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction21t;
import java.util.List;

/**
 * Writes the code that records one method's probes.
 *
 * @param first the number, in the whole app, of the method's probe zero
 */
record ProbeCalls(Scratch scratch, int first, Relays relays) {
  void write(Assembler out, List<Mark> marks) {
    for (int i = 0; i < marks.size(); i++) {
      Mark mark = marks.get(i);
      if (mark instanceof Mark.Hit hit) {
        hit(out, hit.probe());
      } else if (mark instanceof Mark.HitUnlessNull guarded) {
        Assembler.Spot skipped = new Assembler.Spot();
        out.branch(new ImmutableInstruction21t(Opcode.IF_EQZ, guarded.register(), 0), skipped);
        hit(out, guarded.probe());
        out.place(skipped);
      } else if (mark instanceof Mark.Note note) {
        out.add(ProbeRuntime.number(scratch.register(), first + note.probe()));
      } else {
        out.add(ProbeRuntime.hit(scratch.register()));
      }
    }
  }

  private void hit(Assembler out, int probe) {
    if (scratch.exists()) {
      out.add(ProbeRuntime.number(scratch.register(), first + probe));
      out.add(ProbeRuntime.hit(scratch.register()));
    } else {
      out.add(relays.call(first + probe));
    }
  }
}
