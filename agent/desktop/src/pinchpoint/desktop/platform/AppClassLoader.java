package pinchpoint.desktop.platform;

import android.view.View;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.natives.NativeLibraries;

/**
 * The classes of one app process. As on a phone the framework comes first, but the app's copy of a
 * library wins over Robolectric's. A new loader gives fresh statics without a new JVM.
 */
public final class AppClassLoader extends URLClassLoader {
  // A stack frame names its loader, so a number after this tells which process it belongs to.
  private static final String NAME = "apk";

  private static final String[] FRAMEWORK = {
    "java.",
    "javax.",
    "sun.",
    "jdk.",
    "android.",
    "dalvik.",
    "libcore.",
    "org.json.",
    "org.w3c.",
    "org.xml.",
    "org.xmlpull.",
    "pinchpoint.",
  };
  private static final String[] BUNDLED = {"android.support.", "android.arch."};

  private static ZipFile framework;
  private static int opened;
  private static volatile AppClassLoader current;
  private static volatile String livingName;

  static {
    registerAsParallelCapable();
  }

  private AppClassLoader(Path classes) throws IOException {
    super(
        NAME + ++opened,
        classes == null ? new URL[0] : new URL[] {classes.toUri().toURL()},
        View.class.getClassLoader());
  }

  /** The running app's loader, or null. */
  public static ClassLoader current() {
    return current;
  }

  public static ClassLoader open(Path classes) throws IOException {
    if (framework == null) {
      framework = new ZipFile(RuntimeEnvironment.getAndroidFrameworkJarPath().toFile());
    }
    current = new AppClassLoader(classes);
    livingName = current.getName();
    return current;
  }

  public static void markEnded() {
    livingName = null;
  }

  public static boolean isApps(StackTraceElement frame) {
    return frame.getClassLoaderName() != null && frame.getClassLoaderName().startsWith(NAME);
  }

  public static boolean isOfEndedProcess(StackTraceElement frame) {
    return isApps(frame) && !frame.getClassLoaderName().equals(livingName);
  }

  public static void forget() {
    current = null;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean absent = name.startsWith("android.") && !isInThisAndroid(name);
    if (!absent && startsWithAny(name, FRAMEWORK) && !startsWithAny(name, BUNDLED)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try {
        return findClass(name);
      } catch (ClassNotFoundException notInApk) {
        // Apps probe for Robolectric, and then behave as they would in a unit test.
        if (absent || name.startsWith("org.robolectric.")) {
          throw notInApk;
        }
        return getParent().loadClass(name);
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bound = NativeLibraries.bind(name, this);
    return bound == null ? super.findClass(name) : defineClass(name, bound, 0, bound.length);
  }

  @Override
  public URL getResource(String name) {
    return findResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return findResources(name);
  }

  /** Robolectric is given the classes of later API levels too, but the app must not see them. */
  private static boolean isInThisAndroid(String name) {
    return framework.getEntry(name.replace('.', '/') + ".class") != null;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    return Stream.of(prefixes).anyMatch(name::startsWith);
  }
}
