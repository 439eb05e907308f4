package pinchpoint.desktop.platform;

import android.os.RemoteException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.Util;

/**
 * A call to a system service. Arguments are picked by type, because Android adds parameters to
 * these interfaces with almost every release.
 */
public record BinderCall(Method method, Object[] arguments) {
  public interface Answer {
    /** Null stands for zero or false too. */
    Object to(BinderCall call) throws RemoteException;
  }

  /** Hands over every call, whatever its name. To answer a service, use {@link Calls}. */
  public static <T> T intercept(Class<T> service, Answer handler) {
    return service.cast(
        Proxy.newProxyInstance(
            service.getClassLoader(),
            new Class<?>[] {service},
            (proxy, method, arguments) -> {
              if (method.getDeclaringClass() == Object.class) {
                return method.invoke(handler, arguments);
              }
              Object answer = handler.to(new BinderCall(method, arguments));
              return answer != null
                  ? answer
                  : ReflectionHelpers.defaultValueForType(method.getReturnType().getName());
            }));
  }

  public String name() {
    return method.getName();
  }

  public boolean startsWith(Class<?> type) {
    return indexOf(type) == 0;
  }

  /** Passes the call on. */
  public Object on(Object service) {
    try {
      return method.invoke(service, arguments);
    } catch (InvocationTargetException thrown) {
      throw Util.sneakyThrow(thrown.getCause());
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  public <T> T first(Class<T> type) {
    return type.cast(arguments[indexOf(type)]);
  }

  public int firstInt() {
    return (Integer) arguments[indexOf(int.class)];
  }

  public int lastInt() {
    return (Integer) arguments[Arrays.asList(method.getParameterTypes()).lastIndexOf(int.class)];
  }

  /** The argument that follows the first one of this type. */
  public Object after(Class<?> type) {
    return arguments[indexOf(type) + 1];
  }

  /** The argument that precedes the first one of this type. */
  public Object before(Class<?> type) {
    return arguments[indexOf(type) - 1];
  }

  public int indexOf(Class<?> type) {
    return Arrays.asList(method.getParameterTypes()).indexOf(type);
  }
}
