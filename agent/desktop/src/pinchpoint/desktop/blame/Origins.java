package pinchpoint.desktop.blame;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import pinchpoint.desktop.blame.Marks.Kind;
import pinchpoint.desktop.blame.Marks.Mark;
import pinchpoint.desktop.blame.Suspects.Operand;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * Follows the value that the app failed on back through its code, to see whether it is a marked
 * one. A null cannot carry a mark, so the mark is on the call that returned it.
 */
final class Origins {
  /** What is asked of a value. */
  private enum Question {
    WHY_NULL,
    WHY_EMPTY,
    /** For one that a condition tests, which may have been computed from a marked answer. */
    WHY_SO
  }

  /** A method being read, and the call from which it was entered, if that is known. */
  private record Place(Code code, Place caller, MethodInsnNode call) {}

  private static final int MAX_VISITS = 2000;
  private static final int MAX_CALL_DEPTH = 4;
  // The app may call Android through a wrapper or two, and catch there what it throws.
  private static final int CATCHING_FRAMES = 3;
  // Deeper down, a missing answer is Android's to deal with, and not what it returns.
  private static final int MAX_ANDROID_FRAMES = 12;

  private final Classes classes = new Classes(AppClassLoader.current());
  private final List<Mark> marks = Marks.where(mark -> true);
  private final Set<List<Object>> visited = new HashSet<>();
  private final List<StackTraceElement> stack;

  private Origins(Throwable root) {
    stack = List.of(root.getStackTrace());
  }

  static Optional<Gap> gapBehind(Throwable root) {
    return AppClassLoader.current() == null ? Optional.empty() : new Origins(root).explain(root);
  }

  static boolean meansEmpty(Throwable thrown) {
    return thrown instanceof IndexOutOfBoundsException || thrown instanceof NoSuchElementException;
  }

  private Optional<Gap> explain(Throwable root) {
    int depth = (int) stack.stream().takeWhile(frame -> !Frames.isApps(frame)).count();
    return depth == stack.size()
        ? Optional.empty()
        : any(classes.methodsAt(stack.get(depth)).stream(), code -> explain(root, code, depth));
  }

  private Optional<Gap> explain(Throwable root, Code code, int depth) {
    Place place = new Place(code, null, null);
    List<AbstractInsnNode> line = code.onLine(stack.get(depth).getLineNumber());
    String message = String.valueOf(root.getMessage());
    if (depth > 0) {
      boolean meansNull =
          root instanceof NullPointerException
              || root instanceof IllegalArgumentException && message.contains("null");
      Stream<Operand> given = callsTo(stack.get(depth - 1), line).flatMap(Suspects::givenTo);
      return meansNull || meansEmpty(root)
          ? trace(place, given, meansNull ? Question.WHY_NULL : Question.WHY_EMPTY)
          : Optional.empty();
    } else if (root instanceof NullPointerException && message.startsWith("Cannot ")) {
      return trace(place, Suspects.dereferenced(code, line, message), Question.WHY_NULL);
    }
    String type = Type.getInternalName(root.getClass());
    List<AbstractInsnNode> made =
        line.stream().filter(e -> e instanceof TypeInsnNode n && n.desc.equals(type)).toList();
    if (!made.isEmpty()) {
      return any(made.stream(), each -> whyReached(place, each));
    } else if (root instanceof ArrayIndexOutOfBoundsException) {
      return trace(place, Suspects.indexed(line), Question.WHY_EMPTY);
    } else if (root instanceof ClassCastException || root instanceof ArithmeticException) {
      return Optional.empty();
    }
    // Kotlin's checks take their own frames off the stack.
    Stream<MethodInsnNode> checks =
        only(MethodInsnNode.class, line)
            .filter(call -> call.getOpcode() == Opcodes.INVOKESTATIC && call.desc.endsWith(")V"))
            .filter(call -> call.desc.matches("\\((Ljava/lang/(Object|String);)*\\)V"));
    return any(
        checks,
        call ->
            call.desc.contains("Object")
                ? trace(place, Suspects.givenTo(call), Question.WHY_NULL)
                : whyReached(place, call));
  }

  /** The gap that sent the app this way: through a condition, or through a handler. */
  private Optional<Gap> whyReached(Place place, AbstractInsnNode target) {
    return (place.code.isInHandler(target) ? caughtIn(place.code) : Optional.<Gap>empty())
        .or(() -> any(place.code.conditionsOf(target).stream(), each -> whyTaken(place, each)));
  }

  private Optional<Gap> whyTaken(Place place, JumpInsnNode jump) {
    int opcode = jump.getOpcode();
    if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
      return trace(place, Stream.of(new Operand(jump, 0)), Question.WHY_NULL);
    }
    Stream<Integer> depths = opcode >= Opcodes.IF_ICMPEQ ? Stream.of(0, 1) : Stream.of(0);
    return trace(place, depths.map(depth -> new Operand(jump, depth)), Question.WHY_SO);
  }

  private Optional<Gap> trace(Place place, Stream<Operand> operands, Question question) {
    return any(
        operands.flatMap(each -> place.code.sourcesOf(each.user(), each.depth()).stream()),
        source -> traceSource(place, source, question));
  }

  private Optional<Gap> traceSource(Place place, AbstractInsnNode source, Question question) {
    Object context = place.call == null ? place.code : place.call;
    if (visited.size() > MAX_VISITS || !visited.add(List.of(source, question, context))) {
      return Optional.empty();
    } else if (source instanceof Code.Parameter parameter) {
      return traceParameter(place, parameter.position, question);
    } else if (source instanceof MethodInsnNode call) {
      return traceCall(place, call, question);
    } else if (source instanceof FieldInsnNode field) {
      return traceField(field, question);
    } else if (source.getOpcode() == Opcodes.ARRAYLENGTH) {
      return trace(place, Stream.of(new Operand(source, 0)), Question.WHY_EMPTY);
    }
    boolean chosen =
        source.getOpcode() == Opcodes.ACONST_NULL
            || question == Question.WHY_SO && source.getOpcode() <= Opcodes.SIPUSH;
    // A constant that a condition tests against is no answer, but one that a method returns is.
    return chosen && (place.call != null || question == Question.WHY_NULL)
        ? whyReached(place, source)
        : Optional.empty();
  }

  private Optional<Gap> traceParameter(Place place, int position, Question question) {
    if (position == 0) {
      return Optional.empty();
    } else if (place.call != null) {
      return trace(place.caller, Stream.of(Suspects.argument(place.call, position)), question);
    }
    // The failing stack says who called. For a setter, it may be whoever got a marked answer.
    int depth = (int) stack.stream().takeWhile(frame -> !place.code.isAt(frame)).count();
    Stream<StackTraceElement> callers =
        depth < stack.size()
            ? stack.stream().skip(depth + 1).limit(1)
            : marks.stream().flatMap(mark -> mark.app().stream()).map(Origins::anyLine).distinct();
    return any(
        callers.filter(Frames::isApps),
        frame ->
            any(
                classes.methodsAt(frame).stream(),
                code -> {
                  Stream<Operand> given =
                      only(MethodInsnNode.class, code.onLine(frame.getLineNumber()))
                          .filter(call -> calls(call, place.code))
                          .map(call -> Suspects.argument(call, position));
                  return trace(new Place(code, null, null), given, question);
                }));
  }

  private Optional<Gap> traceCall(Place place, MethodInsnNode call, Question question) {
    Optional<Code> callee = classes.resolve(call.owner, call.name, call.desc);
    Optional<Gap> direct =
        first(marks.stream().filter(mark -> answered(mark, place.code, call, question)))
            .or(() -> PlayServices.gapIn(call.owner));
    if (direct.isPresent()) {
      return direct;
    } else if (callee.isEmpty()) {
      // Such as the size of a marked list.
      return question == Question.WHY_SO && call.getOpcode() != Opcodes.INVOKESTATIC
          ? trace(place, Stream.of(Suspects.argument(call, 0)), Question.WHY_EMPTY)
          : Optional.empty();
    } else if (Stream.iterate(place, each -> each != null, Place::caller).count()
        > MAX_CALL_DEPTH) {
      return Optional.empty();
    }
    // Of the methods that a virtual call may run, the marks' stacks show some that did.
    Stream<Code> seen =
        marks.stream()
            .flatMap(mark -> mark.app().stream())
            .filter(frame -> frame.getMethodName().equals(call.name))
            .flatMap(frame -> classes.methodsAt(frame).stream())
            .filter(code -> calls(call, code));
    return any(
        Stream.concat(callee.stream(), seen).distinct(),
        code -> askedForPlay(code).or(() -> traceResults(new Place(code, place, call), question)));
  }

  private Optional<Gap> traceResults(Place place, Question question) {
    Stream<Operand> results =
        place
            .code
            .all(AbstractInsnNode.class)
            .filter(
                each -> each.getOpcode() >= Opcodes.IRETURN && each.getOpcode() < Opcodes.RETURN)
            .map(each -> new Operand(each, 0));
    return trace(place, results, question);
  }

  /** Its value is marked if a marked one was stored, or if a gap kept the store from happening. */
  private Optional<Gap> traceField(FieldInsnNode field, Question question) {
    String owner = classes.ownerOf(field);
    Set<String> holders = new LinkedHashSet<>(List.of(owner));
    marks.forEach(mark -> mark.app().forEach(frame -> holders.add(frame.getClassName())));
    Stream<Code> writers = holders.stream().flatMap(name -> classes.methodsOf(name).stream());
    return (field.desc.startsWith("L") && question == Question.WHY_NULL
            ? PlayServices.gapIn(field.desc.substring(1))
            : Optional.<Gap>empty())
        .or(() -> first(marks.stream().filter(mark -> wouldHaveSet(mark, field))))
        .or(() -> any(writers.distinct(), code -> traceStores(code, field, question)));
  }

  private Optional<Gap> traceStores(Code code, FieldInsnNode field, Question question) {
    Place place = new Place(code, null, null);
    return any(
        storesTo(field, code),
        store ->
            trace(place, Stream.of(new Operand(store, 0)), question)
                .or(
                    () ->
                        question == Question.WHY_NULL
                            ? PlayServices.gapBefore(code, store)
                            : Optional.empty())
                .or(() -> isGuardedByCatch(code, store) ? caughtIn(code) : Optional.empty())
                .or(() -> any(code.conditionsOf(store).stream(), each -> whyTaken(place, each))));
  }

  private Stream<FieldInsnNode> storesTo(FieldInsnNode field, Code code) {
    return code.all(FieldInsnNode.class)
        .filter(each -> each.getOpcode() == field.getOpcode() + 1 && each.name.equals(field.name))
        .filter(each -> classes.ownerOf(each).equals(classes.ownerOf(field)));
  }

  /** Whether the store lies in a handler, or straight after a call whose exception is handled. */
  private static boolean isGuardedByCatch(Code code, AbstractInsnNode store) {
    int at = code.node.instructions.indexOf(store);
    return code.isInHandler(store)
        || code.node.tryCatchBlocks.stream()
            .anyMatch(
                block ->
                    code.node.instructions.indexOf(block.start) < at
                        && at < code.node.instructions.indexOf(block.handler));
  }

  /** Whether a listener that is never called, or what it calls, sets the field. */
  private boolean wouldHaveSet(Mark mark, FieldInsnNode field) {
    if (mark.kind() != Kind.SILENCE) {
      return false;
    }
    Class<?> listener = (Class<?>) mark.subject();
    Set<Code> reached = new LinkedHashSet<>();
    classes.methodsOf(listener.getName()).stream()
        .filter(code -> isCallback(code, mark))
        .forEach(reached::add);
    for (int depth = 0; depth < MAX_CALL_DEPTH; depth++) {
      List.copyOf(reached).stream()
          .flatMap(code -> code.all(MethodInsnNode.class))
          .forEach(
              call -> classes.resolve(call.owner, call.name, call.desc).ifPresent(reached::add));
    }
    return reached.stream().anyMatch(code -> storesTo(field, code).findAny().isPresent());
  }

  /** A listener is often the activity itself, most of whose methods do run. */
  private static boolean isCallback(Code code, Mark mark) {
    return code.node.name.startsWith("on")
        && Arrays.stream(Type.getArgumentTypes(code.node.desc))
            .anyMatch(type -> type.getClassName().startsWith(mark.gap().detail()));
  }

  private boolean answered(Mark mark, Code code, MethodInsnNode call, Question question) {
    boolean fits =
        switch (mark.kind()) {
          case NULL -> question != Question.WHY_EMPTY;
          case EMPTY -> question != Question.WHY_NULL;
          default -> false;
        };
    List<StackTraceElement> android = mark.android();
    if (!fits || mark.app().isEmpty() || android.isEmpty() || android.size() > MAX_ANDROID_FRAMES) {
      return false;
    }
    StackTraceElement caller = mark.app().get(0);
    return code.isAt(caller)
        && Frames.methodOf(android.get(android.size() - 1)).equals(call.name)
        && code.onLine(caller.getLineNumber()).contains(call)
        && (question != Question.WHY_SO || Type.getReturnType(call.desc).getSort() >= Type.ARRAY);
  }

  /** A marked exception that went up through this method, or ended in it. */
  private Optional<Gap> caughtIn(Code code) {
    return first(
        marks.stream()
            .filter(mark -> mark.kind() == Kind.THROWN)
            .filter(mark -> mark.app().stream().limit(CATCHING_FRAMES).anyMatch(code::isAt)));
  }

  /** The libraries go a long way round to find Play services missing, and then say so. */
  private Optional<Gap> askedForPlay(Code code) {
    return first(
        marks.stream()
            .filter(mark -> PlayServices.isGap(mark.gap()))
            .filter(mark -> mark.app().stream().anyMatch(code::isAt)));
  }

  private static Stream<MethodInsnNode> callsTo(
      StackTraceElement callee, List<AbstractInsnNode> line) {
    String name = Frames.methodOf(callee).replace("__constructor__", "<init>");
    return only(MethodInsnNode.class, line).filter(call -> call.name.equals(name));
  }

  private static boolean calls(MethodInsnNode call, Code code) {
    boolean isFixed = call.getOpcode() == Opcodes.INVOKESTATIC || call.name.equals("<init>");
    return call.name.equals(code.node.name)
        && call.desc.equals(code.node.desc)
        && (!isFixed || call.owner.equals(code.owner));
  }

  private static StackTraceElement anyLine(StackTraceElement frame) {
    return new StackTraceElement(
        frame.getClassLoaderName(),
        null,
        null,
        frame.getClassName(),
        frame.getMethodName(),
        null,
        0);
  }

  private static <T> Stream<T> only(Class<T> kind, List<AbstractInsnNode> instructions) {
    return instructions.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static Optional<Gap> first(Stream<Mark> marks) {
    return marks.findFirst().map(Mark::gap);
  }

  private static <T> Optional<Gap> any(Stream<T> candidates, Function<T, Optional<Gap>> explain) {
    return candidates.toList().stream()
        .map(explain)
        .filter(Optional::isPresent)
        .findFirst()
        .flatMap(gap -> gap);
  }
}
