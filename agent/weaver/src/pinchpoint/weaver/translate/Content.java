package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.ReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.WideLiteralInstruction;
import com.android.tools.smali.dexlib2.iface.reference.StringReference;
import java.util.Objects;
import org.objectweb.asm.MethodVisitor;

/**
 * What a register holds, as far as it decides the choice of a JVM instruction.
 *
 * @param literal a Long of bits or a String, if it is the same on every path
 * @param array its type, if it is an array whose innermost elements are primitive
 */
record Content(boolean isReference, Object literal, String array) {
  static final Content NOT_A_REFERENCE = new Content(false, null, null);
  static final Content REFERENCE = new Content(true, null, null);

  /** For a const of a number or a string. */
  static Content ofLiteral(Instruction instruction) {
    if (instruction instanceof WideLiteralInstruction number) {
      return new Content(false, number.getWideLiteral(), null);
    }
    StringReference text = (StringReference) ((ReferenceInstruction) instruction).getReference();
    return new Content(true, text.getString(), null);
  }

  static Content ofType(String type) {
    if (type.charAt(0) == '[' && !type.endsWith(";")) {
      return new Content(true, null, type);
    }
    return Kind.of(type) == Kind.REFERENCE ? REFERENCE : NOT_A_REFERENCE;
  }

  /** Zero is also null. */
  boolean isZero() {
    return literal instanceof Long bits && bits == 0;
  }

  /** What the register holds where two paths meet. Returns this very object if that is enough. */
  Content merge(Content other) {
    if (this == other || this == NOT_A_REFERENCE || admitsNull() && other.isZero()) {
      return this;
    } else if (Objects.equals(literal, other.literal)
        && Objects.equals(array, other.array)
        && isReference == other.isReference) {
      return this;
    } else if (isZero() && other.admitsNull()) {
      return other;
    }
    boolean references = (isReference || isZero()) && (other.isReference || other.isZero());
    return references ? REFERENCE : NOT_A_REFERENCE;
  }

  void pushLiteral(MethodVisitor out, Kind kind) {
    if (literal instanceof Long bits) {
      kind.push(out, bits);
    } else if (kind == Kind.REFERENCE) {
      out.visitLdcInsn(literal);
    } else {
      throw new IllegalArgumentException("a string is used as a number");
    }
  }

  boolean admitsNull() {
    return isReference && literal == null;
  }
}
