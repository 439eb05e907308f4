package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.instruction.ThreeRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.formats.ArrayPayload;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.translate.Operation.Operand;

/** Translates the instructions that create, read and fill arrays. */
final class ArrayOperations {
  /** Longer tables are copied from a string, since a JVM method holds only 64 KiB of code. */
  private static final int MAX_INLINE_ELEMENTS = 32;

  /** A string constant holds 65,535 bytes, and each of our characters may take two. */
  private static final int CHUNK_BYTES = 32_000;

  private static final String BYTE_BUFFER = "java/nio/ByteBuffer";

  private ArrayOperations() {}

  static Operation create(String arrayType, int lengthRegister) {
    return Operation.of(
        out -> allocate(out, arrayType), Kind.REFERENCE, new Operand(lengthRegister, Kind.INT));
  }

  /** Leaves the array on the stack, as a call leaves its result. */
  static Operation createFilled(String arrayType, int[] registers) {
    String element = arrayType.substring(1);
    Consumer<MethodVisitor> body =
        out -> {
          Kind.INT.push(out, registers.length);
          allocate(out, arrayType);
          for (int i = registers.length - 1; i >= 0; i--) {
            out.visitInsn(DUP_X1);
            out.visitInsn(SWAP);
            Kind.INT.push(out, i);
            out.visitInsn(SWAP);
            out.visitInsn(Type.getType(element).getOpcode(IASTORE));
          }
        };
    List<Operand> operands =
        Arrays.stream(registers).mapToObj(r -> new Operand(r, Kind.of(element))).toList();
    return new Operation(operands, body, null);
  }

  /** An aget or an aput. */
  static Operation access(ThreeRegisterInstruction instruction, Content array) {
    Opcode opcode = instruction.getOpcode();
    boolean objects = opcode == Opcode.AGET_OBJECT || opcode == Opcode.APUT_OBJECT;
    String element = objects ? "Ljava/lang/Object;" : elementOf(array);
    Operand target = new Operand(instruction.getRegisterB(), Kind.REFERENCE);
    Operand position = new Operand(instruction.getRegisterC(), Kind.INT);
    Type type = Type.getType(element);
    if (opcode.setsRegister()) {
      return Operation.of(type.getOpcode(IALOAD), Kind.of(element), target, position);
    }
    Operand value = new Operand(instruction.getRegisterA(), Kind.of(element));
    return Operation.of(type.getOpcode(IASTORE), null, target, position, value);
  }

  static Operation fill(int register, Content array, ArrayPayload data) {
    String element = elementOf(array);
    List<Number> values = data.getArrayElements();
    boolean inline = values.size() <= MAX_INLINE_ELEMENTS || element.equals("Z");
    Consumer<MethodVisitor> body =
        out -> {
          // The last element goes first, so that a short array fails before it is changed.
          for (int i = values.size() - 1; i >= (inline ? 0 : values.size() - 1); i--) {
            out.visitInsn(DUP);
            Kind.INT.push(out, i);
            Kind.of(element).push(out, values.get(i).longValue());
            out.visitInsn(Type.getType(element).getOpcode(IASTORE));
          }
          int width = data.getElementWidth();
          for (int start = 0; !inline && start < values.size(); start += CHUNK_BYTES / width) {
            int end = Math.min(values.size(), start + CHUNK_BYTES / width);
            copyChunk(out, element, start, values.subList(start, end), width);
          }
          if (values.isEmpty()) {
            // Null fails even so.
            out.visitInsn(ARRAYLENGTH);
          }
          out.visitInsn(POP);
        };
    return Operation.of(body, null, new Operand(register, Kind.REFERENCE));
  }

  /** Emits {@code ByteBuffer.wrap(text.getBytes(..)).asIntBuffer().get(array, start, count)}. */
  private static void copyChunk(
      MethodVisitor out, String element, int start, List<Number> values, int width) {
    StringBuilder bytes = new StringBuilder();
    for (Number value : values) {
      for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
        bytes.append((char) (value.longValue() >>> shift & 0xFF));
      }
    }
    out.visitInsn(DUP);
    out.visitLdcInsn(bytes.toString());
    out.visitLdcInsn("ISO-8859-1");
    out.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/String", "getBytes", "(Ljava/lang/String;)[B", false);
    out.visitMethodInsn(INVOKESTATIC, BYTE_BUFFER, "wrap", "([B)L" + BYTE_BUFFER + ";", false);
    String primitive = Type.getType(element).getClassName();
    String name = Character.toUpperCase(primitive.charAt(0)) + primitive.substring(1) + "Buffer";
    String buffer = "java/nio/" + name;
    if (!buffer.equals(BYTE_BUFFER)) {
      out.visitMethodInsn(INVOKEVIRTUAL, BYTE_BUFFER, "as" + name, "()L" + buffer + ";", false);
    }
    out.visitInsn(SWAP);
    Kind.INT.push(out, start);
    Kind.INT.push(out, values.size());
    out.visitMethodInsn(
        INVOKEVIRTUAL, buffer, "get", "([" + element + "II)L" + buffer + ";", false);
    out.visitInsn(POP);
  }

  private static String elementOf(Content array) {
    if (array.array() == null) {
      throw new IllegalArgumentException("the type of an array is unknown");
    }
    return array.array().substring(1);
  }

  private static void allocate(MethodVisitor out, String arrayType) {
    // The JVM numbers the primitive arrays in this order.
    int primitive = "ZCFDBSIJ".indexOf(arrayType.charAt(1));
    if (primitive >= 0) {
      out.visitIntInsn(NEWARRAY, T_BOOLEAN + primitive);
    } else {
      out.visitTypeInsn(ANEWARRAY, Names.internal(arrayType.substring(1)));
    }
  }
}
