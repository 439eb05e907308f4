package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.robolectric.internal.bytecode.Interceptor;
import org.robolectric.internal.bytecode.MethodRef;
import org.robolectric.internal.bytecode.MethodSignature;
import org.robolectric.util.Function;

/** Gives Android's classes the app's date. Robolectric gives them the uptime, which is in 1970. */
public final class WallClock extends Interceptor {
  private static final String METHOD = "currentTimeMillis";

  /** Robolectric makes a new one for each call that it links. */
  public WallClock() {
    super(new MethodRef(System.class, METHOD));
  }

  @Override
  public Function<Object, Object> handle(MethodSignature signature) {
    return (type, receiver, arguments) -> currentTimeMillis();
  }

  @Override
  public MethodHandle getMethodHandle(String name, MethodType type)
      throws NoSuchMethodException, IllegalAccessException {
    return MethodHandles.lookup()
        .findStatic(WallClock.class, METHOD, MethodType.methodType(long.class));
  }

  private static long currentTimeMillis() {
    return JdkCalls.millis.getAsLong();
  }
}
