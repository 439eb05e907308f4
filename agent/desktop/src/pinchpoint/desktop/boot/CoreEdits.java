package pinchpoint.desktop.boot;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.Calendar;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has the JDK's classes call {@link CoreCalls} where Android's differ. These are for calls that the
 * translator cannot redirect: virtual ones, and those that the framework makes for the app.
 */
final class CoreEdits {
  static final String CALLS = "java/lang/DeviceCoreCalls";
  static final List<String> CLASSES =
      List.of(
          "java.lang.Enum",
          "java.lang.StackTraceElement",
          "java.text.SimpleDateFormat",
          "java.util.ArrayList",
          "java.util.Arrays$ArrayList",
          "java.util.Formatter$FormatSpecifier",
          "java.util.concurrent.ThreadLocalRandom",
          "java.util.regex.Matcher",
          "java.util.regex.Pattern",
          "jdk.internal.reflect.Reflection",
          "sun.reflect.annotation.AnnotationInvocationHandler");

  private static final String DATE_FORMAT = "java/text/SimpleDateFormat";
  private static final String STRING = "java/lang/String";

  private CoreEdits() {}

  static void apply(ClassNode type) {
    String owner = type.name.substring(type.name.lastIndexOf('/') + 1);
    for (MethodNode method : type.methods) {
      MethodNode start = new MethodNode();
      switch (owner + "." + method.name) {
        case "Enum.hashCode" -> replace(method, each -> calls(each, "hashCode"), "hashOf");
        // Android has no names for loaders and modules.
        case "StackTraceElement.toString" ->
            find(method, each -> reads(each, "classLoaderName") || reads(each, "moduleName"))
                .forEach(read -> method.instructions.set(read, call("noName")));
        // Android names a lone element too.
        case "AnnotationInvocationHandler.toStringImpl" ->
            find(method, each -> each instanceof LdcInsnNode text && text.cst.equals("value"))
                .forEach(text -> ((LdcInsnNode) text).cst = "");
        case "SimpleDateFormat.compile" ->
            replace(
                method,
                each -> each instanceof LdcInsnNode text && text.cst.toString().startsWith("GyMdk"),
                "dateLetters");
        case "SimpleDateFormat.subFormat" -> formatField(start, method);
        case "SimpleDateFormat.subParse" -> parseField(start);
        case "SimpleDateFormat.subParseNumericZone" -> {
          start.visitVarInsn(ALOAD, 1);
          start.visitVarInsn(ILOAD, 2);
          filter(start, 5, "hasColon");
        }
        case "ArrayList.iterator", "ArrayList.listIterator" -> ListIterators.useIn(method);
        case "Arrays$ArrayList.toArray" -> {
          if (method.desc.startsWith("()")) {
            replace(method, each -> calls(each, "copyOf"), "copyOf");
          }
        }
        case "Formatter$FormatSpecifier.index" -> {
          if (method.desc.equals("(Ljava/lang/String;II)V")) {
            start.visitVarInsn(ALOAD, 1);
            filter(start, 2, "startOfIndex");
          }
        }
        case "ThreadLocalRandom.nextSeed" ->
            find(method, each -> each.getOpcode() == LRETURN)
                .forEach(end -> method.instructions.insertBefore(end, call("nextSeed")));
        case "Matcher.appendExpandedReplacement" -> {
          int variable = method.desc.startsWith("(Ljava/lang/String;") ? 1 : 2;
          start.visitVarInsn(ALOAD, variable);
          start.instructions.add(call("replacement"));
          start.visitVarInsn(ASTORE, variable);
        }
        // ART lets reflection at a public member, such as a CREATOR, of a class that is not public.
        case "Reflection.verifyMemberAccess" ->
            find(method, each -> calls(each, "getClassAccessFlags"))
                .forEach(flags -> method.instructions.set(flags, call("publicAccess")));
        case "Pattern.split" -> replace(method, each -> calls(each, "end"), "endOfFirstSeparator");
        default -> {}
      }
      method.instructions.insert(start.instructions);
    }
  }

  /** Appends what {@link CoreCalls#dateField} gives and returns, unless that is null. */
  private static void formatField(MethodNode start, MethodNode method) {
    Label usual = new Label();
    Type buffer = Type.getArgumentTypes(method.desc)[3];
    start.visitVarInsn(ILOAD, 1);
    start.visitVarInsn(ILOAD, 2);
    start.visitVarInsn(ALOAD, 0);
    start.visitFieldInsn(GETFIELD, DATE_FORMAT, "calendar", "Ljava/util/Calendar;");
    start.visitVarInsn(ALOAD, 0);
    start.visitFieldInsn(GETFIELD, DATE_FORMAT, "locale", "Ljava/util/Locale;");
    start.instructions.add(call("dateField"));
    start.visitInsn(DUP);
    start.visitJumpInsn(IFNULL, usual);
    start.visitVarInsn(ALOAD, 4);
    start.visitInsn(SWAP);
    start.visitMethodInsn(
        INVOKEVIRTUAL,
        buffer.getInternalName(),
        "append",
        "(Ljava/lang/String;)" + buffer,
        !buffer.getClassName().startsWith("java.lang."));
    start.visitInsn(RETURN);
    goOn(start, usual, STRING);
  }

  /** Reads a fraction of a second and returns its end, or has the JDK read another letter. */
  private static void parseField(MethodNode start) {
    Label usual = new Label();
    filter(start, 3, "parsedAs");
    start.visitVarInsn(ALOAD, 1);
    for (int variable = 2; variable <= 5; variable++) {
      start.visitVarInsn(ILOAD, variable);
    }
    start.instructions.add(call("endOfFraction"));
    start.visitInsn(DUP);
    start.visitJumpInsn(IFEQ, usual);
    start.visitVarInsn(ISTORE, 4);
    start.visitVarInsn(ALOAD, 9);
    start.visitLdcInsn(Calendar.MILLISECOND);
    start.visitVarInsn(ALOAD, 1);
    start.visitVarInsn(ILOAD, 2);
    start.visitVarInsn(ILOAD, 4);
    start.instructions.add(call("millisIn"));
    String builder = "java/text/CalendarBuilder";
    start.visitMethodInsn(INVOKEVIRTUAL, builder, "set", "(II)L" + builder + ";", false);
    start.visitVarInsn(ILOAD, 4);
    start.visitInsn(IRETURN);
    goOn(start, usual, INTEGER);
  }

  /** Where the JDK's own code starts, reached with one value of this type on the stack. */
  private static void goOn(MethodNode start, Label label, Object type) {
    start.visitLabel(label);
    start.visitFrame(F_SAME1, 0, null, 1, new Object[] {type});
    start.visitInsn(POP);
  }

  /** Passes an int parameter, after whatever is on the stack, through one of our methods. */
  private static void filter(MethodNode start, int variable, String name) {
    start.visitVarInsn(ILOAD, variable);
    start.instructions.add(call(name));
    start.visitVarInsn(ISTORE, variable);
  }

  private static void replace(MethodNode method, Predicate<AbstractInsnNode> first, String name) {
    find(method, first).limit(1).forEach(old -> method.instructions.set(old, call(name)));
  }

  private static Stream<AbstractInsnNode> find(MethodNode in, Predicate<AbstractInsnNode> wanted) {
    return Stream.of(in.instructions.toArray()).filter(wanted);
  }

  private static boolean calls(AbstractInsnNode instruction, String name) {
    return instruction instanceof MethodInsnNode call && call.name.equals(name);
  }

  private static boolean reads(AbstractInsnNode instruction, String field) {
    return instruction instanceof FieldInsnNode read && read.name.equals(field);
  }

  private static MethodInsnNode call(String name) {
    String descriptor =
        Stream.of(CoreCalls.class.getMethods())
            .filter(method -> method.getName().equals(name))
            .map(Type::getMethodDescriptor)
            .findFirst()
            .orElseThrow();
    return new MethodInsnNode(INVOKESTATIC, CALLS, name, descriptor, false);
  }
}
