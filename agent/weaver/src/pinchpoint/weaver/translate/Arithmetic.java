package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.SWAP;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.NarrowLiteralInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.ThreeRegisterInstruction;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.translate.Operation.Operand;

/** Translates arithmetic, comparisons and conversions, whose mnemonics spell out their types. */
final class Arithmetic {
  private record Rule(Kind left, Kind right, Kind result, Consumer<MethodVisitor> body) {}

  private static final Map<String, Integer> BINARY =
      Map.ofEntries(
          Map.entry("add", IADD),
          Map.entry("sub", ISUB),
          Map.entry("mul", IMUL),
          Map.entry("div", IDIV),
          Map.entry("rem", IREM),
          Map.entry("and", IAND),
          Map.entry("or", IOR),
          Map.entry("xor", IXOR),
          Map.entry("shl", ISHL),
          Map.entry("shr", ISHR),
          Map.entry("ushr", IUSHR));

  private static final Map<Opcode, Rule> RULES = new EnumMap<>(Opcode.class);

  static {
    // Both instruction sets list their comparisons and their conversions in the same order.
    int comparison = FCMPL;
    for (Opcode opcode : EnumSet.range(Opcode.CMPL_FLOAT, Opcode.CMPG_DOUBLE)) {
      Kind kind = kindIn(opcode, 1);
      RULES.put(opcode, new Rule(kind, kind, Kind.INT, instructions(comparison++)));
    }
    RULES.put(Opcode.CMP_LONG, new Rule(Kind.LONG, Kind.LONG, Kind.INT, instructions(LCMP)));
    int conversion = I2L;
    for (Opcode opcode : EnumSet.range(Opcode.INT_TO_LONG, Opcode.INT_TO_SHORT)) {
      RULES.put(
          opcode, new Rule(kindIn(opcode, 0), null, kindIn(opcode, 2), instructions(conversion++)));
    }
    for (Opcode opcode : EnumSet.range(Opcode.NEG_INT, Opcode.NEG_DOUBLE)) {
      RULES.put(opcode, unary(word(opcode, 0), kindIn(opcode, 1)));
    }
    for (Opcode opcode : EnumSet.range(Opcode.ADD_INT, Opcode.USHR_INT_LIT8)) {
      RULES.put(opcode, binary(word(opcode, 0), kindIn(opcode, 1)));
    }
  }

  private Arithmetic() {}

  static Operation translate(Code code, int index) {
    Instruction instruction = code.at(index);
    Rule rule = RULES.get(instruction.getOpcode());
    if (rule == null) {
      throw new IllegalArgumentException(instruction.getOpcode().name + " is not supported");
    }
    int second = code.registerB(index);
    if (rule.right() == null) {
      return Operation.of(rule.body(), rule.result(), new Operand(second, rule.left()));
    } else if (instruction instanceof NarrowLiteralInstruction literal) {
      Consumer<MethodVisitor> push = out -> Kind.INT.push(out, literal.getNarrowLiteral());
      return Operation.of(push.andThen(rule.body()), Kind.INT, new Operand(second, Kind.INT));
    }
    boolean inPlace = !(instruction instanceof ThreeRegisterInstruction);
    int left = inPlace ? code.registerA(index) : second;
    int right = inPlace ? second : ((ThreeRegisterInstruction) instruction).getRegisterC();
    return Operation.of(
        rule.body(),
        rule.result(),
        new Operand(left, rule.left()),
        new Operand(right, rule.right()));
  }

  private static Rule unary(String name, Kind kind) {
    if (name.equals("neg")) {
      return new Rule(kind, null, kind, instructions(kind.opcode(INEG)));
    }
    Consumer<MethodVisitor> allOnes = out -> kind.push(out, -1);
    return new Rule(kind, null, kind, allOnes.andThen(instructions(kind.opcode(IXOR))));
  }

  private static Rule binary(String name, Kind kind) {
    if (name.equals("rsub")) {
      return new Rule(kind, kind, kind, instructions(SWAP, ISUB));
    }
    Kind right = name.contains("sh") ? Kind.INT : kind;
    return new Rule(kind, right, kind, instructions(kind.opcode(BINARY.get(name))));
  }

  private static Consumer<MethodVisitor> instructions(int... jvmOpcodes) {
    return out -> {
      for (int jvmOpcode : jvmOpcodes) {
        out.visitInsn(jvmOpcode);
      }
    };
  }

  private static Kind kindIn(Opcode opcode, int position) {
    return switch (word(opcode, position)) {
      case "long" -> Kind.LONG;
      case "float" -> Kind.FLOAT;
      case "double" -> Kind.DOUBLE;
      default -> Kind.INT;
    };
  }

  private static String word(Opcode opcode, int position) {
    return opcode.name.replace('/', '-').split("-")[position];
  }
}
