import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.tools.ExecFileLoader;
import org.objectweb.asm.ClassReader;

/**
 * Prints the methods in which JaCoCo's agent saw a probe run: {@code JacocoMethods EXEC CLASSES}.
 * The folder has the classes as the agent met them, since the device changes some as it loads them.
 * It reads the probes themselves, since JaCoCo's reports leave out methods that compilers generate.
 */
public final class JacocoMethods extends ClassProbesVisitor {
  private String method;

  private JacocoMethods() {}

  public static void main(String[] arguments) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(Path.of(arguments[0]).toFile());
    Set<String> ran = new TreeSet<>();
    for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
      String name = String.format("%s.%016x.class", data.getName(), data.getId());
      byte[] code = Files.readAllBytes(Path.of(arguments[1], name));
      new JacocoMethods().collect(new ClassReader(code), data, ran);
    }
    ran.forEach(System.out::println);
  }

  private void collect(ClassReader type, ExecutionData data, Set<String> ran) {
    ClassProbesAdapter numbering =
        new ClassProbesAdapter(this, false) {
          @Override
          public int nextId() {
            int probe = super.nextId();
            if (data.getProbes()[probe]) {
              ran.add(data.getName().replace('/', '.') + "." + method);
            }
            return probe;
          }
        };
    type.accept(numbering, 0);
  }

  @Override
  public MethodProbesVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    method = name + descriptor;
    return null;
  }

  @Override
  public void visitTotalProbeCount(int count) {}
}
