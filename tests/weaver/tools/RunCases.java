import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Calls the static {@code run()} of classes in a jar, and prints a line for each. */
public final class RunCases {
  private RunCases() {}

  public static void main(String[] arguments) throws IOException {
    URL[] jar = {Path.of(arguments[0]).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, RunCases.class.getClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      for (String name : List.of(arguments).subList(1, arguments.length)) {
        System.out.println(name + " " + outcome(name, loader));
      }
    }
  }

  private static Object outcome(String name, ClassLoader loader) {
    try {
      return Class.forName(name, true, loader).getMethod("run").invoke(null);
    } catch (InvocationTargetException thrown) {
      return thrown.getCause();
    } catch (ReflectiveOperationException | LinkageError unlinked) {
      return unlinked;
    }
  }
}
