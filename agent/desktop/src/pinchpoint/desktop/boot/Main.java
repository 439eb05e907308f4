package pinchpoint.desktop.boot;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The desktop device's entry point. This package is all that runs outside Robolectric's loader. */
public final class Main {
  /** The loader of Android's classes and of the core. The Frida script reads this field. */
  public static volatile ClassLoader frameworkLoader;

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    // Standard input and output carry the host's commands, so the app gets neither.
    InputStream commands = new FileInputStream(FileDescriptor.in);
    OutputStream replies = new FileOutputStream("/proc/self/fd/1");
    // This also keeps native code, and the JVM's own crash report, out of the replies.
    System.out.close();
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    Thread.currentThread().setName("pinchpoint-control");
    try {
      Framework framework = new Framework(Integer.getInteger("pinchpoint.apiLevel"));
      frameworkLoader = framework.loader();
      Thread.currentThread().setContextClassLoader(frameworkLoader);
      frameworkLoader
          .loadClass("pinchpoint.desktop.ControlChannel")
          .getMethod("serve", Framework.class, InputStream.class, OutputStream.class)
          .invoke(null, framework, commands, replies);
    } catch (IOException | ReflectiveOperationException | RuntimeException | Error failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    // The app's threads and shutdown hooks must not keep the process alive.
    Runtime.getRuntime().halt(0);
  }
}
