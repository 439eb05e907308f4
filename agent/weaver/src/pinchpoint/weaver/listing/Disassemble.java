package pinchpoint.weaver.listing;

import com.android.tools.smali.dexlib2.formatter.DexFormatter;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.OneRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.ReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.ThreeRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.TwoRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.VariableRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.WideLiteralInstruction;
import com.android.tools.smali.dexlib2.iface.reference.Reference;
import com.android.tools.smali.dexlib2.iface.reference.StringReference;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.DexImage;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.Tool;

/**
 * Prints the instructions of classes in a probe map, as JSON: for each class and method, the
 * address and text of each instruction. {@code Disassemble MAP}, with class names on standard
 * input.
 */
public final class Disassemble {
  private static final int MAX_OPERAND_CHARS = 300;

  private Disassemble() {}

  public static void main(String[] arguments) {
    Tool.run(
        () -> {
          String names = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
          Set<String> wanted = names.lines().collect(Collectors.toCollection(HashSet::new));
          Writer out =
              new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
          try (JsonWriter json = new JsonWriter(out)) {
            json.beginObject();
            for (DexImage dex : Apk.read(Path.of(arguments[0])).dexFiles()) {
              for (ClassDef type : dex.getClasses()) {
                if (wanted.remove(Names.dotted(type.getType()))) {
                  writeClass(json, type);
                }
              }
            }
            json.endObject();
          }
        });
  }

  private static void writeClass(JsonWriter json, ClassDef type) throws IOException {
    json.name(Names.dotted(type.getType())).beginObject();
    for (Method method : type.getMethods()) {
      json.name(method.getName() + Names.descriptor(method)).beginArray();
      for (String line : lines(method)) {
        json.value(line);
      }
      json.endArray();
    }
    json.endObject();
  }

  private static List<String> lines(Method method) {
    if (method.getImplementation() == null) {
      return List.of();
    }
    try {
      Code code = new Code(method.getImplementation());
      return IntStream.range(0, code.size())
          .filter(index -> !code.isData(index))
          .mapToObj(
              index ->
                  address(code, index)
                      + ": "
                      + code.opcode(index).name
                      + " "
                      + operands(code, index))
          .map(String::strip)
          .toList();
    } catch (RuntimeException malformed) {
      // The weaver has left this method alone, and the map says why.
      return List.of();
    }
  }

  private static String operands(Code code, int index) {
    Instruction instruction = code.at(index);
    List<String> operands = new ArrayList<>();
    if (instruction instanceof VariableRegisterInstruction) {
      operands.add(
          Arrays.stream(code.arguments(index))
              .mapToObj(register -> "v" + register)
              .collect(Collectors.joining(", ", "{", "}")));
    }
    if (instruction instanceof OneRegisterInstruction one) {
      operands.add("v" + one.getRegisterA());
    }
    if (instruction instanceof TwoRegisterInstruction two) {
      operands.add("v" + two.getRegisterB());
    }
    if (instruction instanceof ThreeRegisterInstruction three) {
      operands.add("v" + three.getRegisterC());
    }
    if (instruction instanceof WideLiteralInstruction literal) {
      operands.add(Long.toString(literal.getWideLiteral()));
    }
    if (instruction instanceof ReferenceInstruction) {
      Reference reference = code.reference(index);
      String text =
          reference instanceof StringReference string
              ? DexFormatter.INSTANCE.getQuotedString(string.getString())
              : DexFormatter.INSTANCE.getReference(reference);
      operands.add(
          text.length() > MAX_OPERAND_CHARS ? text.substring(0, MAX_OPERAND_CHARS) + "..." : text);
    }
    Arrays.stream(code.targets(index))
        .distinct()
        .forEach(target -> operands.add(":" + address(code, target)));
    return String.join(", ", operands);
  }

  private static String address(Code code, int index) {
    String digits = Integer.toHexString(code.address(index));
    return "0".repeat(Math.max(0, 4 - digits.length())) + digits;
  }
}
