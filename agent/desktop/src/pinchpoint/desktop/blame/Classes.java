package pinchpoint.desktop.blame;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** The class files of one loader, read without running any of their code. */
final class Classes {
  private record Parsed(ClassNode node, List<Code> methods) {}

  private static final int MAX_DEPTH = 32;

  private final ClassLoader loader;
  private final Map<String, Optional<Parsed>> parsed = new HashMap<>();

  Classes(ClassLoader loader) {
    this.loader = loader;
  }

  /** Takes a dotted or an internal name. Empty for a class that the loader does not have. */
  List<Code> methodsOf(String className) {
    return parse(className).map(Parsed::methods).orElse(List.of());
  }

  /** A frame names no overload, but its line may tell. */
  List<Code> methodsAt(StackTraceElement frame) {
    return methodsOf(frame.getClassName()).stream()
        .filter(code -> code.node.name.equals(frame.getMethodName()))
        .filter(code -> !code.onLine(frame.getLineNumber()).isEmpty())
        .toList();
  }

  /** The nearest declaration in the class or above it. */
  Optional<Code> resolve(String className, String name, String descriptor) {
    return lineage(className)
        .flatMap(each -> each.methods.stream())
        .filter(code -> code.node.name.equals(name) && code.node.desc.equals(descriptor))
        .findFirst();
  }

  /** Code may name a field through a subclass. */
  String ownerOf(FieldInsnNode field) {
    return lineage(field.owner)
        .map(Parsed::node)
        .filter(type -> type.fields.stream().anyMatch(each -> each.name.equals(field.name)))
        .findFirst()
        .map(type -> type.name)
        .orElse(field.owner);
  }

  private Stream<Parsed> lineage(String className) {
    return Stream.iterate(
            parse(className), Optional::isPresent, each -> parse(each.get().node.superName))
        .limit(MAX_DEPTH)
        .map(Optional::get);
  }

  private Optional<Parsed> parse(String className) {
    return className == null
        ? Optional.empty()
        : parsed.computeIfAbsent(className.replace('.', '/'), this::read);
  }

  private Optional<Parsed> read(String name) {
    try (InputStream file = loader.getResourceAsStream(name + ".class")) {
      if (file == null) {
        return Optional.empty();
      }
      ClassNode type = new ClassNode();
      new ClassReader(file).accept(type, ClassReader.SKIP_FRAMES);
      return Optional.of(
          new Parsed(type, type.methods.stream().map(each -> new Code(name, each)).toList()));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
