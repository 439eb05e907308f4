package rig;

/** Starts the desktop device, and beside it the rig that makes a phone of it. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    new Thread(Main::serve, "pinchpoint-rig").start();
    pinchpoint.desktop.boot.Main.main(arguments);
  }

  private static void serve() {
    try {
      while (pinchpoint.desktop.boot.Main.frameworkLoader == null) {
        Thread.sleep(10);
      }
      ClassLoader loader = pinchpoint.desktop.boot.Main.frameworkLoader;
      Thread.currentThread().setContextClassLoader(loader);
      loader.loadClass("pinchpoint.core.Rig").getMethod("serve").invoke(null);
    } catch (InterruptedException | ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
