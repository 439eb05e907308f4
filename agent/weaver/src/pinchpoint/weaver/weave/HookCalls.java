package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction22x;
import java.util.BitSet;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Names;

/** Writes one method's calls of the core's {@code Hooks}. */
final class HookCalls {
  private static final String HOOKS = "Lpinchpoint/core/Hooks;";
  private static final String STRING = "Ljava/lang/String;";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final MethodReference ENTER =
      Generated.reference(HOOKS, "enter", "V", STRING, OBJECT, OBJECT);
  private static final MethodReference EXIT = Generated.reference(HOOKS, "exit", "V", STRING);
  private static final MethodReference FEED = Generated.reference(HOOKS, "feed", "V", OBJECT);
  private static final MethodReference APP_RUNS = Generated.reference(HOOKS, "appRuns", "V");

  private final Code code;
  private final boolean makesActivity;
  private final BitSet feeds = new BitSet();

  /** Null unless the method is a callback. */
  private final String callback;

  /** Null {@code sites} means no hooks. */
  HookCalls(Method method, Code code, HookSites sites) {
    this.code = code;
    makesActivity = sites != null && sites.makesActivity(method);
    callback = sites != null && sites.isCallback(method) ? Names.qualified(method) : null;
    for (int i = 0; sites != null && i < code.size(); i++) {
      feeds.set(i, sites.feedsDetector(code.at(i)));
    }
  }

  boolean isEmpty() {
    return callback == null && feeds.isEmpty() && !makesActivity;
  }

  /** Goes before the parameters are copied down, while every register below them is free. */
  void writeEntry(Assembler out, Scratch scratch) {
    if (makesActivity) {
      out.add(Generated.call(APP_RUNS, 0));
    }
    if (callback == null) {
      return;
    }
    int receiver = scratch.firstParameter();
    int first = scratch.exists() ? receiver : 0;
    out.add(Generated.string(first, callback));
    if (!scratch.exists()) {
      out.add(new ImmutableInstruction22x(Opcode.MOVE_OBJECT_FROM16, 1, receiver));
      out.add(new ImmutableInstruction22x(Opcode.MOVE_OBJECT_FROM16, 2, receiver + 1));
    }
    out.add(Generated.call(ENTER, first));
  }

  void writeBefore(Assembler out, int index) {
    if (feeds.get(index)) {
      out.add(Generated.call(FEED, code.arguments(index)[0]));
    }
    boolean returnsValue = code.opcode(index) == Opcode.RETURN;
    if (callback != null && (returnsValue || code.opcode(index) == Opcode.RETURN_VOID)) {
      // At a return, every register but the result's is free.
      int free = returnsValue && code.registerA(index) == 0 ? 1 : 0;
      out.add(Generated.string(free, callback));
      out.add(Generated.call(EXIT, free));
    }
  }
}
