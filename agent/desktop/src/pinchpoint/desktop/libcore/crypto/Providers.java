package pinchpoint.desktop.libcore.crypto;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import pinchpoint.desktop.libcore.Chance;

/**
 * The app's list of security providers. The JVM keeps its own list, which the JDK's TLS needs, so
 * the app's is put in force on a thread only while one of the app's calls runs there.
 */
public final class Providers {
  /** The JDK's {@code ProviderList}. Null until the app first needs it, which many never do. */
  private static Object list;

  private Providers() {}

  /** For a new process. */
  public static synchronized void restart() {
    list = null;
    KeyStoreProvider.ENTRIES.clear();
    SavedEntry.restoreAll();
  }

  public static Object getInstance(String algorithm, Class<?> engine) throws Exception {
    if (isTls(engine)) {
      return create(engine, algorithm.equalsIgnoreCase("X509") ? "PKIX" : algorithm, null);
    }
    PhoneProviders.refuseIfAbsent(engine.getSimpleName(), algorithm, getProviders());
    return withAppsList(() -> create(engine, algorithm, null));
  }

  public static Object getInstance(String algorithm, String provider, Class<?> engine)
      throws Exception {
    if (provider == null || provider.isEmpty()) {
      throw new IllegalArgumentException("missing provider");
    }
    Provider found = getProvider(provider);
    if (found == null) {
      throw new NoSuchProviderException("no such provider: " + provider);
    }
    return getInstance(algorithm, found, engine);
  }

  public static Object getInstance(String algorithm, Provider provider, Class<?> engine)
      throws Exception {
    if (provider == null) {
      throw new IllegalArgumentException("missing provider");
    } else if (isTls(engine) && PhoneProviders.isOurs(provider)) {
      return getInstance(algorithm, engine);
    }
    PhoneProviders.refuseIfWithdrawn(engine.getSimpleName(), algorithm, provider);
    return create(engine, algorithm, provider);
  }

  public static SecureRandom getInstanceStrong() throws Exception {
    return (SecureRandom) getInstance("SHA1PRNG", SecureRandom.class);
  }

  public static String getDefaultType() {
    return "BKS";
  }

  public static int addProvider(Provider provider) throws Exception {
    return insertProviderAt(provider, 0);
  }

  public static int insertProviderAt(Provider provider, int position) throws Exception {
    return withAppsList(() -> Security.insertProviderAt(provider, position));
  }

  public static void removeProvider(String name) throws Exception {
    withAppsList(
        () -> {
          Security.removeProvider(name);
          return null;
        });
  }

  public static Provider getProvider(String name) throws Exception {
    return withAppsList(() -> Security.getProvider(name));
  }

  public static Provider[] getProviders() throws Exception {
    return withAppsList(Security::getProviders);
  }

  public static Provider[] getProviders(String filter) throws Exception {
    return withAppsList(() -> Security.getProviders(filter));
  }

  public static Provider[] getProviders(Map<String, String> filter) throws Exception {
    return withAppsList(() -> Security.getProviders(filter));
  }

  public static Set<String> getAlgorithms(String service) throws Exception {
    return withAppsList(() -> Security.getAlgorithms(service));
  }

  /** Connections are the JDK's, under whichever of Android's names they are asked for. */
  private static boolean isTls(Class<?> engine) {
    return engine.getPackageName().equals("javax.net.ssl");
  }

  private static Object create(Class<?> engine, String algorithm, Provider provider)
      throws Exception {
    try {
      Object made =
          provider == null
              ? engine.getMethod("getInstance", String.class).invoke(null, algorithm)
              : engine
                  .getMethod("getInstance", String.class, Provider.class)
                  .invoke(null, algorithm, provider);
      if (made instanceof SecureRandom random && PhoneProviders.isOurs(random.getProvider())) {
        Chance.adopt(random);
      }
      return made;
    } catch (InvocationTargetException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw (Exception) wrapper.getCause();
    }
  }

  private static <T> T withAppsList(Callable<T> work) throws Exception {
    Object given = appsList();
    Object before = Jca.BEGIN.invoke(null, given);
    try {
      return work.call();
    } finally {
      Object changed = Jca.CURRENT.invoke(null);
      Jca.END.invoke(null, before);
      if (changed != given) {
        synchronized (Providers.class) {
          list = changed;
        }
      }
    }
  }

  private static Object appsList() throws ReflectiveOperationException {
    List<Provider> standard = PhoneProviders.ALL;
    synchronized (Providers.class) {
      if (list == null) {
        list = Jca.NEW_LIST.invoke(null, (Object) standard.toArray(Provider[]::new));
      }
      return list;
    }
  }

  /** The JDK's means of giving a thread its own providers. */
  private static final class Jca {
    static final Method NEW_LIST = method("ProviderList", "newList");
    static final Method BEGIN = method("Providers", "beginThreadProviderList");
    static final Method CURRENT = method("Providers", "getThreadProviderList");
    static final Method END = method("Providers", "endThreadProviderList");

    private static Method method(String className, String name) {
      Class<?> owner = Class.forName(Object.class.getModule(), "sun.security.jca." + className);
      return List.of(owner.getMethods()).stream()
          .filter(each -> each.getName().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }
}
