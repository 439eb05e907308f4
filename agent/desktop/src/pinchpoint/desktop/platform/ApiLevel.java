package pinchpoint.desktop.platform;

import com.google.common.primitives.Primitives;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** The Android that runs, and calls to methods whose parameters differ from level to level. */
public final class ApiLevel {
  private static final int LEVEL = Integer.getInteger("pinchpoint.apiLevel");

  private ApiLevel() {}

  public static boolean isAtLeast(int level) {
    return LEVEL >= level;
  }

  /**
   * Calls the longest overload. Each parameter takes the first of the remaining arguments that has
   * its type, or else null, zero or false.
   *
   * @param target the receiver, or the class of a static method
   */
  public static Object call(Object target, String name, Object... offered) {
    Class<?> owner = target instanceof Class<?> type ? type : target.getClass();
    Method method =
        Arrays.stream(owner.getMethods())
            .filter(each -> each.getName().equals(name))
            .max(Comparator.comparingInt(Method::getParameterCount))
            .orElseThrow();
    method.setAccessible(true);
    return new BinderCall(method, argumentsFor(method, offered)).on(target);
  }

  /** Calls the longest constructor, in the same way. */
  public static Object construct(Class<?> type, Object... offered) {
    Constructor<?> longest =
        Arrays.stream(type.getConstructors())
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    return ReflectionHelpers.callConstructor(
        type,
        ClassParameter.fromComponentLists(
            longest.getParameterTypes(), argumentsFor(longest, offered)));
  }

  private static Object[] argumentsFor(Executable called, Object[] offered) {
    List<Object> left = new ArrayList<>(Arrays.asList(offered));
    return Arrays.stream(called.getParameterTypes()).map(type -> take(type, left)).toArray();
  }

  static Object take(Class<?> type, List<Object> left) {
    Class<?> boxed = Primitives.wrap(type);
    for (int i = 0; i < left.size(); i++) {
      if (boxed.isInstance(left.get(i))) {
        return left.remove(i);
      }
    }
    return ReflectionHelpers.defaultValueForType(type.getName());
  }
}
