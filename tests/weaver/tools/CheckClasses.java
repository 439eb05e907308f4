import java.io.IOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicVerifier;

/** Prints each method of a jar that ASM's analyser rejects, or that was left untranslated. */
public final class CheckClasses {
  private CheckClasses() {}

  public static void main(String[] arguments) throws IOException {
    int checked = 0;
    try (ZipFile jar = new ZipFile(arguments[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassNode type = new ClassNode();
          new ClassReader(jar.getInputStream(entry)).accept(type, ClassReader.SKIP_DEBUG);
          type.methods.forEach(method -> check(type.name, method));
          checked += type.methods.size();
        }
      }
    }
    System.out.println("checked " + checked);
  }

  private static void check(String owner, MethodNode method) {
    try {
      new Analyzer<>(new BasicVerifier()).analyze(owner, method);
    } catch (AnalyzerException fault) {
      System.out.println("rejected " + owner + "." + method.name + ": " + fault.getMessage());
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LdcInsnNode load
          && load.cst instanceof String text
          && text.startsWith("pinchpoint: untranslated method ")) {
        System.out.println(text);
      }
    }
  }
}
