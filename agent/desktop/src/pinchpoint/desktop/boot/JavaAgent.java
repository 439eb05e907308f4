package pinchpoint.desktop.boot;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.regex.Pattern;

/** What changes classes from outside their loaders. The JVM calls it before {@link Main}. */
public final class JavaAgent {
  private JavaAgent() {}

  public static void premain(String arguments, Instrumentation jvm)
      throws IOException, ReflectiveOperationException, UnmodifiableClassException {
    JdkPatch.premain(arguments, jvm);
    String traced = System.getProperty("pinchpoint.trace");
    if (traced != null) {
      jvm.addTransformer(new TraceWeaver(Pattern.compile(traced)));
    }
  }
}
