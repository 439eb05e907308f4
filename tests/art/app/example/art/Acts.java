package example.art;

import android.view.View;
import java.lang.reflect.Method;

/** What the tests make this app do. */
public final class Acts {
  private Acts() {}

  public static String greet() {
    return "hello";
  }

  public static String click() {
    View.OnClickListener listener = new Clicks();
    listener.onClick(null);
    return "clicked";
  }

  public static boolean isLateInitialised() {
    return System.getProperty(Late.MARK) != null;
  }

  public static int useLate() {
    return Late.twice(3) + new Late().plusOne(10);
  }

  public static String collect() {
    Runtime.getRuntime().gc();
    return "collected";
  }

  public static void crash() {
    throw new IllegalStateException("on purpose", new ArithmeticException("the cause"));
  }

  public static void hang() throws InterruptedException {
    System.out.println("hanging");
    Thread.sleep(Long.MAX_VALUE);
  }

  /** Whether the agent, once joined, can use a member that Android closes to apps. */
  public static Object agentReachesClosedMember() throws ReflectiveOperationException {
    ClassLoader core = Thread.getDefaultUncaughtExceptionHandler().getClass().getClassLoader();
    Class<?> members = core.loadClass("pinchpoint.core.Member");
    Method isOpen = members.getDeclaredMethod("isOpen");
    isOpen.setAccessible(true);
    return core.getClass().getSimpleName()
        + " "
        + isOpen.invoke(members.getField("DOUBLE_TAP_LISTENER").get(null));
  }

  static final class Clicks implements View.OnClickListener {
    @Override
    public void onClick(View view) {}
  }
}
