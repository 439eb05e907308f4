package pinchpoint.core;

import android.view.View;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Lists Android's own methods for Frida to trace, which the host cannot read from the APK. */
public final class PlatformMethods {
  private PlatformMethods() {}

  /** One a line. The pattern names a class, or a class and a method with {@code *} for any text. */
  public static String matching(String pattern) {
    String ofClass = methodsOf(pattern, "*");
    int dot = pattern.lastIndexOf('.');
    return ofClass.isEmpty() && dot > 0
        ? methodsOf(pattern.substring(0, dot), pattern.substring(dot + 1))
        : ofClass;
  }

  private static String methodsOf(String className, String name) {
    StringBuilder lines = new StringBuilder();
    String wanted = name.replace("$", "\\$").replace("*", ".*");
    try {
      for (Method method :
          Class.forName(className, false, View.class.getClassLoader()).getDeclaredMethods()) {
        boolean hasCode = (method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0;
        if (hasCode && !method.getName().startsWith("$") && method.getName().matches(wanted)) {
          MethodType type =
              MethodType.methodType(method.getReturnType(), method.getParameterTypes());
          lines.append(className).append('.').append(method.getName());
          lines.append(type.toMethodDescriptorString()).append('\n');
        }
      }
    } catch (ClassNotFoundException | LinkageError none) {
      return "";
    }
    return lines.toString();
  }
}
