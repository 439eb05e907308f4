package pinchpoint.core;

import java.lang.reflect.Method;

/** A method for the Frida script to hook, which reads these fields. */
public final class HookTarget {
  public final ClassLoader loader;

  /** Such as {@code a.b.Zoom.onTouchEvent(Landroid/view/MotionEvent;)Z}. */
  public final String method;

  HookTarget(Method implementation, Callback callback) {
    Class<?> owner = implementation.getDeclaringClass();
    loader = owner.getClassLoader();
    method = owner.getName() + "." + callback.method + callback.descriptor;
  }
}
