package pinchpoint.weaver.translate;

import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The five kinds of value that the JVM tells apart, and a Dalvik register does not. */
enum Kind {
  INT(Type.INT_TYPE),
  FLOAT(Type.FLOAT_TYPE),
  LONG(Type.LONG_TYPE),
  DOUBLE(Type.DOUBLE_TYPE),
  REFERENCE(Type.getObjectType("java/lang/Object"));

  static final List<Kind> ALL = List.of(values());

  private final Type type;

  Kind(Type type) {
    this.type = type;
  }

  /** Null for void. */
  static Kind of(CharSequence descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'V' -> null;
      case 'F' -> FLOAT;
      case 'J' -> LONG;
      case 'D' -> DOUBLE;
      case 'L', '[' -> REFERENCE;
      default -> INT;
    };
  }

  int size() {
    return type.getSize();
  }

  /** This kind's form of an opcode for ints, such as ILOAD or IADD. */
  int opcode(int intOpcode) {
    return type.getOpcode(intOpcode);
  }

  /** Numbers the pairs of a register and a kind. Each pair has a JVM variable of its own. */
  int slot(int register) {
    return register * ALL.size() + ordinal();
  }

  /** Pushes a Dalvik literal, which is only bits, as this kind. */
  void push(MethodVisitor out, long bits) {
    if (this == INT) {
      pushInt(out, (int) bits);
    } else if (this == REFERENCE && bits != 0) {
      throw new IllegalArgumentException("a number is used as a reference");
    } else {
      switch (this) {
        case FLOAT -> out.visitLdcInsn(Float.intBitsToFloat((int) bits));
        case LONG -> out.visitLdcInsn(bits);
        case DOUBLE -> out.visitLdcInsn(Double.longBitsToDouble(bits));
        default -> out.visitInsn(Opcodes.ACONST_NULL);
      }
    }
  }

  private static void pushInt(MethodVisitor out, int value) {
    if (value >= -1 && value <= 5) {
      out.visitInsn(Opcodes.ICONST_0 + value);
    } else if (value == (byte) value) {
      out.visitIntInsn(Opcodes.BIPUSH, value);
    } else if (value == (short) value) {
      out.visitIntInsn(Opcodes.SIPUSH, value);
    } else {
      out.visitLdcInsn(value);
    }
  }
}
