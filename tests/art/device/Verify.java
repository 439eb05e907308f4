import dalvik.system.PathClassLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Prints ART's verdict on each class of an APK or a DEX file, and runs none of them. */
public final class Verify {
  /** In the order of ART's {@code FailureKind}. */
  private static final String[] VERDICTS = {"sound", "needs access checks", "soft failure"};

  private Verify() {}

  public static void main(String[] arguments) throws IOException {
    System.loadLibrary("verifier");
    // ART verifies nothing after a call that it cannot resolve, so `Out` must be in sight.
    ClassLoader loader = new PathClassLoader(arguments[0], Verify.class.getClassLoader());
    List<Class<?>> linked = new ArrayList<>();
    StringBuilder out = new StringBuilder();
    for (String name : namesIn(arguments[0])) {
      try {
        Class<?> type = Class.forName(name, false, loader);
        if (type.getClassLoader() == loader) {
          linked.add(type);
        } else {
          out.append(name + "\tshadowed\t\n");
        }
      } catch (ClassNotFoundException | LinkageError unlinked) {
        out.append(name + "\tunlinked\t\n");
      }
    }
    // ART verifies what a class extends along with it, and would not tell that verdict again.
    linked.sort(Comparator.comparingInt(Verify::depth).thenComparing(Class::getName));
    for (Class<?> type : linked) {
      out.append(type.getName() + "\t" + verdictOn(type) + "\n");
    }
    System.out.print(out);
  }

  /** The new class loaders cannot list their classes. */
  @SuppressWarnings("deprecation")
  private static List<String> namesIn(String path) throws IOException {
    return Collections.list(new dalvik.system.DexFile(path).entries());
  }

  private static String verdictOn(Class<?> type) {
    try {
      String verdict = VERDICTS[verify(type)];
      int unproven = methodsWithUnprovenLocks(type);
      return verdict + (unproven == 0 ? "" : ", unproven locks in " + unproven) + "\t";
    } catch (LinkageError rejected) {
      return "rejected\t" + rejected.toString().replaceAll("\\s", " ");
    }
  }

  private static int depth(Class<?> type) {
    if (type == null) {
      return 0;
    }
    int interfaces = Arrays.stream(type.getInterfaces()).mapToInt(Verify::depth).max().orElse(0);
    return 1 + Math.max(depth(type.getSuperclass()), interfaces);
  }

  private static native int verify(Class<?> type);

  private static native int methodsWithUnprovenLocks(Class<?> type);
}
