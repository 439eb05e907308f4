package pinchpoint.core;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** For each jar and {@link Member}: the jar's number, the member, its listed and its real mark. */
public final class CheckMembers {
  private CheckMembers() {}

  public static void main(String[] jars) throws IOException {
    for (int i = 0; i < jars.length; i++) {
      try (ZipFile jar = new ZipFile(jars[i])) {
        for (Member member : Member.values()) {
          System.out.println(i + " " + member + " " + member.access + " " + markOf(member, jar));
        }
      }
    }
  }

  private static String markOf(Member member, ZipFile jar) throws IOException {
    ZipEntry entry = jar.getEntry(member.owner.replace('.', '/') + ".class");
    ClassNode owner = new ClassNode(Opcodes.ASM9);
    if (entry != null) {
      new ClassReader(jar.getInputStream(entry)).accept(owner, ClassReader.SKIP_CODE);
    }
    // Robolectric keeps each original method, with its annotations, under a longer name.
    Stream<String> marks =
        member.parameters == null
            ? owner.fields.stream()
                .filter(field -> field.name.equals(member.member))
                .map(field -> markOf(field.invisibleAnnotations))
            : owner.methods.stream()
                .filter(method -> ("$" + method.name).endsWith("$" + member.member))
                .filter(method -> Arrays.equals(parametersOf(method.desc), member.parameters))
                .map(method -> markOf(method.invisibleAnnotations));
    return marks.reduce((one, other) -> one.equals("NO_APP") ? other : one).orElse("MISSING");
  }

  private static Object[] parametersOf(String descriptor) {
    return Stream.of(Type.getArgumentTypes(descriptor)).map(Type::getClassName).toArray();
  }

  private static String markOf(List<AnnotationNode> annotations) {
    for (AnnotationNode each : annotations == null ? List.<AnnotationNode>of() : annotations) {
      if (each.desc.endsWith("/UnsupportedAppUsage;")) {
        int limit = each.values == null ? -1 : each.values.indexOf("maxTargetSdk");
        return limit < 0 ? "ANY_APP" : "UP_TO_TARGET_" + each.values.get(limit + 1);
      }
    }
    return "NO_APP";
  }
}
