package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.Names;

/** Sends to the device the uses of what Android took from Java 21, which JDK 17 lacks. */
final class Backports {
  private static final int LEVEL = 35;
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String SEQUENCES = "libcore/Sequences";

  /** The JDK's collections do not implement these. */
  private static final Map<String, String> ERASED =
      Map.of(
          "Ljava/util/SequencedCollection;", "Ljava/util/Collection;",
          "Ljava/util/SequencedSet;", "Ljava/util/Set;",
          "Ljava/util/SequencedMap;", "Ljava/util/Map;");

  private static final Set<String> OF_SEQUENCES =
      Set.of(
          "addFirst",
          "addLast",
          "getFirst",
          "getLast",
          "removeFirst",
          "removeLast",
          "reversed",
          "putFirst",
          "putLast",
          "firstEntry",
          "lastEntry",
          "pollFirstEntry",
          "pollLastEntry",
          "sequencedKeySet",
          "sequencedValues",
          "sequencedEntrySet");
  private static final Set<String> FACTORIES =
      Set.of(
          "newHashMap",
          "newHashSet",
          "newLinkedHashMap",
          "newLinkedHashSet",
          "newWeakHashMap",
          "newSequencedSetFromMap",
          "shuffle",
          "unmodifiableSequencedCollection",
          "unmodifiableSequencedMap",
          "unmodifiableSequencedSet");
  private static final Set<String> OF_MATH =
      Set.of(
          "ceilDiv",
          "ceilDivExact",
          "ceilMod",
          "clamp",
          "divideExact",
          "floorDivExact",
          "unsignedMultiplyHigh");

  /** What apps are told to use in place of methods that Android 16 deprecates. */
  private static final Set<String> OF_NEXT_LEVEL =
      Set.of("Ljava/lang/Thread;threadId", "Ljava/util/Locale;of");

  private Backports() {}

  static String erased(String type) {
    return ERASED.getOrDefault(type, type);
  }

  static Consumer<MethodVisitor> instanceOf(String type) {
    if (!ERASED.containsKey(type)) {
      return out -> out.visitTypeInsn(INSTANCEOF, Names.internal(type));
    }
    Consumer<MethodVisitor> kind = out -> out.visitLdcInsn(Type.getType(erased(type)));
    return kind.andThen(
        Call.toDevice(SEQUENCES, "isSequenced", "(" + OBJECT + "Ljava/lang/Class;)Z"));
  }

  /** Null if the JDK has the method. */
  static Consumer<MethodVisitor> of(Call call, CoreApi.Need need) {
    if (need.level() == LEVEL + 1) {
      return OF_NEXT_LEVEL.contains(call.owner() + call.name()) ? fromNextLevel(call) : null;
    } else if (need.level() != LEVEL) {
      return null;
    } else if (!call.isStatic()) {
      return OF_SEQUENCES.contains(call.name()) ? onSequence(call) : null;
    } else if (OF_MATH.contains(call.name())) {
      return Call.toDevice("libcore/NewerMath", call.name(), call.descriptor());
    } else if (FACTORIES.contains(call.name())) {
      String shape = call.descriptor().replace("java/util/Sequenced", "java/util/");
      return Call.toDevice("libcore/NewerCollections", call.name(), shape);
    }
    return null;
  }

  private static Call fromNextLevel(Call call) {
    return call.isStatic()
        ? Call.toDevice("libcore/Differences", "localeOf", call.descriptor())
        : new Call(call.opcode(), call.owner(), "getId", call.descriptor(), false);
  }

  /** The device is told whether the receiver's own method, if it has one, is to be called. */
  private static Consumer<MethodVisitor> onSequence(Call call) {
    String result = erased(Type.getReturnType(call.descriptor()).getDescriptor());
    String parameters = OBJECT.repeat(1 + Type.getArgumentCount(call.descriptor()));
    String shape = "(" + parameters + "Z)" + (result.equals("V") ? result : OBJECT);
    return out -> {
      Kind.INT.push(out, call.opcode() == INVOKESPECIAL ? 0 : 1);
      Call.toDevice(SEQUENCES, call.name(), shape).accept(out);
      if (!result.equals("V")) {
        out.visitTypeInsn(CHECKCAST, Names.internal(result));
      }
    };
  }
}
