package pinchpoint.desktop.platform;

import android.view.View;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Enumeration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipFile;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.core.HookKeeper;
import pinchpoint.desktop.natives.NativeLibraries;

/**
 * The classes of one app process. As on a phone the framework comes first, but the app's copy of a
 * library wins over Robolectric's. A new loader gives fresh statics without a new JVM.
 */
public final class AppClassLoader extends URLClassLoader implements HookKeeper {
  // A stack frame names its loader, so a number after this tells which process it belongs to.
  private static final String NAME = "apk";

  /** Here the framework comes first. Elsewhere its jar has libraries that an app may bring too. */
  private static final String[] FRAMEWORK = {
    "android.", "dalvik.", "libcore.", "org.json.", "org.xmlpull."
  };

  private static final String[] BUNDLED = {"android.support.", "android.arch."};
  private static final String[] JDK = {
    "java.", "javax.", "sun.", "com.sun.", "jdk.", "org.w3c.", "org.xml."
  };
  private static final String[] HTTP_LEGACY = {
    "org.apache.http.", "org.apache.commons.codec.", "org.apache.commons.logging."
  };

  private static ZipFile framework;
  private static int opened;
  private static volatile AppClassLoader current;
  private static volatile AppClassLoader ahead;
  private static volatile String livingName;

  static {
    registerAsParallelCapable();
  }

  private final Set<Class<?>> placeholders = ConcurrentHashMap.newKeySet();
  private final KeptHooks hooks = new KeptHooks();
  private final AppCode appCode;
  private final CodeSource source;

  private AppClassLoader(Path classes) throws IOException {
    super(
        NAME + ++opened,
        classes == null ? new URL[0] : new URL[] {classes.toUri().toURL()},
        View.class.getClassLoader());
    appCode = classes == null ? null : AppCode.forNewProcess(classes);
    source = classes == null ? null : new CodeSource(getURLs()[0], (CodeSigner[]) null);
  }

  /** The running app's loader, or null. */
  public static ClassLoader current() {
    return current;
  }

  public static ClassLoader open(Path classes) throws IOException {
    current = ahead != null ? ahead : make(classes);
    ahead = null;
    livingName = current.getName();
    return current;
  }

  /** The next process's loader, in which the user's Frida script sets its hooks. */
  public static ClassLoader openAhead(String classes) throws IOException {
    ahead = make(Path.of(classes));
    return ahead;
  }

  private static AppClassLoader make(Path classes) throws IOException {
    if (framework == null) {
      framework = new ZipFile(RuntimeEnvironment.getAndroidFrameworkJarPath().toFile());
    }
    return new AppClassLoader(classes);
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
    if (name.startsWith("pinchpoint.")
        || CoreClasses.isListed(name)
        || startsWithAny(name, FRAMEWORK)
            && !startsWithAny(name, BUNDLED)
            && isInThisAndroid(name)) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null && !placeholders.contains(loaded)) {
        return loaded;
      } else if (loaded != null) {
        throw new ClassNotFoundException(name);
      }
      try {
        return findClass(name);
      } catch (ClassNotFoundException notInApk) {
        return fromPlatform(name, notInApk);
      } catch (NoClassDefFoundError ofSupertype) {
        return missing(name, new ClassNotFoundException(name, ofSupertype));
      }
    }
  }

  /** Robolectric and its libraries stay hidden: an app that finds them acts as in a unit test. */
  private Class<?> fromPlatform(String name, ClassNotFoundException notInApk)
      throws ClassNotFoundException {
    // The JVM fails at a handler for a missing class, so a later level's exceptions stay in sight.
    boolean mayBeCaught = name.endsWith("Exception");
    try {
      if (!name.startsWith("java.") && isInThisAndroid(name)
          || startsWithAny(name, HTTP_LEGACY)
          || mayBeCaught && name.startsWith("android.")) {
        return getParent().loadClass(name);
      } else if (startsWithAny(name, JDK)) {
        Class<?> jdks = getPlatformClassLoader().loadClass(name);
        if (mayBeCaught
            || !CoreClasses.isMissing(jdks)
            || isBundled(name)
            || Placeholders.areWanted()) {
          return jdks;
        }
      }
    } catch (ClassNotFoundException nowhere) {
      // The app is told of its own loader's failure.
    }
    return missing(name, notInApk);
  }

  private Class<?> missing(String name, ClassNotFoundException failure)
      throws ClassNotFoundException {
    if (name.startsWith("java.") || !Placeholders.areWanted()) {
      throw failure;
    }
    byte[] code = Placeholders.codeOf(name);
    Class<?> placeholder = defineClass(name, code, 0, code.length);
    placeholders.add(placeholder);
    return placeholder;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bound =
        name.equals(DirectProbes.CLASS)
            ? DirectProbes.codeFor(this)
            : NativeLibraries.bind(name, this);
    byte[] code = bound == null && appCode != null ? appCode.of(name) : bound;
    if (code == null) {
      throw new ClassNotFoundException(name);
    } else if (hooks.hasAnyIn(name)) {
      code = hooks.addTo(name, code);
    }
    return defineClass(name, code, 0, code.length, source);
  }

  @Override
  public boolean switchOn(String method) {
    return hooks.switchOn(method);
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

  /** The JVM lets no app define a class under {@code java}, so the translator only notes it. */
  private boolean isBundled(String name) {
    return findResource(name.replace('.', '/') + ".bundled") != null;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
