package pinchpoint.desktop;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Takes the desktop device's place, and notes the calls that translation redirects to it. */
public final class AppSystem {
  public static final StringBuilder calls = new StringBuilder();

  private AppSystem() {}

  public static long currentTimeMillis() {
    calls.append("millis ");
    return 0;
  }

  public static long nanoTime() {
    calls.append("nanos ");
    return 0;
  }

  public static void sleep(long millis) {
    calls.append("sleep ");
  }

  public static void exit(int status) {
    calls.append("exit ");
  }

  public static void exit(Runtime runtime, int status) {
    calls.append("runtime-exit ");
  }

  public static void halt(Runtime runtime, int status) {
    calls.append("halt ");
  }

  public static void killProcess(int pid) {
    calls.append("kill ");
  }

  public static Field getDeclaredField(Class<?> owner, String name) throws NoSuchFieldException {
    return owner.getDeclaredField(name);
  }

  public static Method getDeclaredMethod(Class<?> owner, String name, Class<?>[] parameters)
      throws NoSuchMethodException {
    return owner.getDeclaredMethod(name, parameters);
  }

  public static void loadLibrary(String name) {
    calls.append("library ");
  }

  public static void load(String path) {
    calls.append("load");
  }
}
