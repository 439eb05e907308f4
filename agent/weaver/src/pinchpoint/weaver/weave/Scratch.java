package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction22x;
import com.android.tools.smali.dexlib2.util.MethodUtil;

/**
 * The register that weaving adds to a method. Parameters arrive in the highest registers, so adding
 * one moves them up. They are copied back down at entry, which leaves the body as it was and frees
 * the new highest register.
 */
record Scratch(Method method) {
  /** The highest register that const and if-eqz can name. */
  static final int MAX_BYTE_REGISTER = 255;

  /** If not, the method keeps its registers, and its probes are calls without arguments. */
  boolean exists() {
    return register() <= MAX_BYTE_REGISTER;
  }

  int register() {
    return method.getImplementation().getRegisterCount();
  }

  int registerCount() {
    return register() + (exists() ? 1 : 0);
  }

  /** Where the body expects its first parameter. */
  int firstParameter() {
    return register() - MethodUtil.getParameterRegisterCount(method);
  }

  void copyParametersDown(Assembler out) {
    if (!exists()) {
      return;
    }
    int to = firstParameter();
    if (!MethodUtil.isStatic(method)) {
      to += copy(out, 'L', to);
    }
    for (CharSequence type : method.getParameterTypes()) {
      to += copy(out, type.charAt(0), to);
    }
  }

  private static int copy(Assembler out, char type, int to) {
    Opcode move =
        switch (type) {
          case 'L', '[' -> Opcode.MOVE_OBJECT_FROM16;
          case 'J', 'D' -> Opcode.MOVE_WIDE_FROM16;
          default -> Opcode.MOVE_FROM16;
        };
    out.add(new ImmutableInstruction22x(move, to, to + 1));
    return move == Opcode.MOVE_WIDE_FROM16 ? 2 : 1;
  }
}
