package pinchpoint.desktop.blame;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** An app's Play services libraries are only a front for a package that this device lacks. */
public final class PlayServices {
  private static final Set<String> PACKAGES =
      Set.of("com.google.android.gms", "com.google.android.gsf", "com.android.vending");
  private static final String LIBRARY = "com.google.android.gms.";

  private PlayServices() {}

  public static boolean isPackage(String name) {
    return name != null && PACKAGES.contains(name);
  }

  /** The gap, if the class is one of the libraries' and they have looked for the package. */
  static Optional<Gap> gapIn(String className) {
    return className.replace('/', '.').startsWith(LIBRARY) ? refusal() : Optional.empty();
  }

  /** The gap, if the store is in a callback of theirs, or its value is made from their objects. */
  static Optional<Gap> gapBefore(Code code, FieldInsnNode store) {
    Set<String> made =
        code.sourcesOf(store, 0).stream()
            .flatMap(
                each -> each instanceof TypeInsnNode type ? Stream.of(type.desc) : Stream.empty())
            .collect(Collectors.toSet());
    Stream<String> constructors =
        code.all(MethodInsnNode.class)
            .filter(call -> call.name.equals("<init>") && made.contains(call.owner))
            .map(call -> call.desc);
    return Stream.concat(Stream.of(code.node.desc), constructors)
        .flatMap(descriptor -> Stream.of(Type.getArgumentTypes(descriptor)))
        .flatMap(type -> gapIn(type.getClassName()).stream())
        .findFirst();
  }

  static Optional<Gap> gapBehind(List<Throwable> causes) {
    Throwable root = causes.get(causes.size() - 1);
    // R8 renames the classes, and often keeps the library's name as their file's.
    boolean inLibrary =
        Frames.fromThrower(root).stream()
            .limit(1)
            .anyMatch(
                frame ->
                    Frames.isIn(frame, LIBRARY)
                        || String.valueOf(frame.getFileName()).contains("play-services"));
    boolean ofLibrary = causes.stream().anyMatch(e -> e.getClass().getName().startsWith(LIBRARY));
    return inLibrary || ofLibrary ? refusal() : Optional.empty();
  }

  static boolean isGap(Gap gap) {
    return gap.rule().equals(Rule.PLAY_SERVICES.at("").rule());
  }

  private static Optional<Gap> refusal() {
    return Marks.where(mark -> isGap(mark.gap())).stream().findFirst().map(Marks.Mark::gap);
  }
}
