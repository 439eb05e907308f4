package example.lab;

import android.os.ConditionVariable;

public final class Faults extends Page {
  @Override
  void build() {
    // A handler of the app's own must not hide a crash.
    Thread.setDefaultUncaughtExceptionHandler((thread, uncaught) -> {});
    button("Throw", view -> fail());
    button("Throw elsewhere", view -> new Thread(Faults::fail, "worker").start());
    button("Hang", view -> hang());
    button("Exit", view -> System.exit(0));
    button("Native", view -> System.loadLibrary("engine"));
  }

  private static void fail() {
    throw new IllegalStateException("outer", new ArithmeticException("inner"));
  }

  private static void hang() {
    new ConditionVariable().block();
  }
}
