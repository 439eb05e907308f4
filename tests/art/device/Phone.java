import android.os.Handler;
import android.os.Looper;
import dalvik.system.PathClassLoader;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;

/**
 * An app's process without its windows: the APK's class loader, a main loop, and a handler that
 * ends it after a crash. Each line of input names a static method, which runs on the main thread.
 */
public final class Phone {
  private static final int CRASHED = 10;

  private Phone() {}

  /** Only the system may prepare the main loop, and this plays its part. */
  @SuppressWarnings("deprecation")
  public static void main(String[] arguments) {
    System.loadLibrary("android_runtime");
    // Late, since Frida would take it for the real one if it came first.
    System.loadLibrary("c");
    ClassLoader app = new PathClassLoader(arguments[0], Object.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(app);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, uncaught) -> {
          uncaught.printStackTrace();
          Runtime.getRuntime().halt(CRASHED);
        });
    Looper.prepareMainLooper();
    Handler main = new Handler(Looper.getMainLooper());
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    new Thread(() -> input.lines().forEach(line -> main.post(() -> call(app, line)))).start();
    System.out.println("started");
    Looper.loop();
  }

  private static void call(ClassLoader app, String method) {
    int dot = method.lastIndexOf('.');
    try {
      Class<?> owner = Class.forName(method.substring(0, dot), true, app);
      System.out.println(owner.getMethod(method.substring(dot + 1)).invoke(null));
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error) {
        throw (Error) thrown.getCause();
      }
      throw (RuntimeException) thrown.getCause();
    } catch (ReflectiveOperationException missing) {
      throw new IllegalArgumentException(missing);
    }
  }
}
