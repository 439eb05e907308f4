package pinchpoint.weaver.translate;

import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;

/**
 * One Dalvik instruction in the JVM's terms: push the operands, run the body, store the result.
 *
 * @param result the kind that the body leaves for the instruction's first register, or null
 */
record Operation(List<Operand> operands, Consumer<MethodVisitor> body, Kind result) {
  record Operand(int register, Kind kind) {
    int slot() {
      return kind.slot(register);
    }
  }

  static Operation of(int jvmOpcode, Kind result, Operand... operands) {
    return of(out -> out.visitInsn(jvmOpcode), result, operands);
  }

  static Operation of(Consumer<MethodVisitor> body, Kind result, Operand... operands) {
    return new Operation(List.of(operands), body, result);
  }

  /** For a value that is on the stack already, or for doing nothing. */
  static Operation storing(Kind result) {
    return of(out -> {}, result);
  }
}
