package pinchpoint.weaver.dex;

import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/** A method's code, and the probes that go between its instructions, by their number in the app. */
public interface ProbedCode {
  /** The class whose {@code static void hit(int)} records a probe. */
  String RECORDER = "Lio/pinchpoint/woven/Probe;";

  Code code();

  List<DebugItem> debugItems();

  /** Those that fire however the instruction is reached. */
  void before(int index, IntConsumer probe);

  /** Those that fire when the instruction falls through to the next. */
  void after(int index, IntConsumer probe);

  /** The targets of an if or a switch that have probes on the way, a switch's default too. */
  Set<Integer> probedTargets(int index);

  void onJump(int index, int target, IntConsumer probe);
}
