package example.vault;

import java.lang.reflect.Proxy;

public class Lock {
  private final int tries;

  Lock(int tries) {
    this.tries = tries;
  }

  static String edition() {
    Class<?>[] types = {Runnable.class};
    ((Runnable) Proxy.newProxyInstance(Lock.class.getClassLoader(), types, (a, b, c) -> null))
        .run();
    run();
    return "free";
  }

  private static void run() {}

  static String motto() {
    return "closed";
  }

  static void jam() {
    throw new IllegalStateException("jammed");
  }

  static long flood() {
    long sum = 0;
    for (int i = 0; i < 1000; i++) {
      sum = add(sum, 0.5);
    }
    return sum;
  }

  private static long add(long sum, double more) {
    return sum + Math.round(more);
  }

  boolean opens(String password) {
    try {
      return opens(this, parse(password));
    } catch (NumberFormatException wrong) {
      return false;
    }
  }

  private boolean opens(Lock lock, int code) {
    return lock.tries > 0 && code == 902611;
  }

  private int parse(String password) {
    return Integer.parseInt(password);
  }

  @Override
  public String toString() {
    throw new AssertionError("a trace has run the app's code");
  }
}
