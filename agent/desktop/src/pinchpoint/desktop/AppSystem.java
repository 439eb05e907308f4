package pinchpoint.desktop;

import android.os.Build;
import android.os.Process;
import android.os.SystemClock;
import java.util.concurrent.atomic.AtomicLong;

/** Stands in for JDK methods that would show an app the host. The translator redirects to it. */
public final class AppSystem {
  private static final String ART_VERSION = "2.1.0";
  private static final long BOOT_EPOCH_MS = System.currentTimeMillis() - AppProcess.UPTIME_MS;

  // Each reading takes a microsecond, so that a loop which waits for the time comes to an end.
  private static final long READING_NS = 1000;
  private static final AtomicLong SPENT_READING_NS = new AtomicLong();

  private AppSystem() {}

  /** Thrown to unwind a thread whose process has ended. */
  static final class ProcessEnded extends Error {
    private static final long serialVersionUID = 1;
  }

  static void reset() {
    SPENT_READING_NS.set(0);
  }

  public static long currentTimeMillis() {
    return BOOT_EPOCH_MS + nanoTime() / 1_000_000;
  }

  public static long nanoTime() {
    return SystemClock.elapsedRealtimeNanos() + SPENT_READING_NS.addAndGet(READING_NS);
  }

  public static void sleep(long millis) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("millis < 0: " + millis);
    }
    VirtualClock.sleep(millis);
  }

  public static String getProperty(String name) {
    return getProperty(name, null);
  }

  /**
   * The VM's name stays the JDK's: libraries choose their TLS and other core classes by it, and
   * those are the JDK's here.
   */
  public static String getProperty(String name, String fallback) {
    return switch (name) {
      // On any other version, MultiDex sets out to patch Dalvik's class loader.
      case "java.vm.version" -> ART_VERSION;
      case "http.agent" ->
          System.getProperty(
              name,
              "Dalvik/%s (Linux; U; Android %s; %s Build/%s)"
                  .formatted(ART_VERSION, Build.VERSION.RELEASE, Build.MODEL, Build.ID));
      default -> System.getProperty(name, fallback);
    };
  }

  public static void exit(int status) {
    AppThreads.exitCurrentProcess();
    throw new ProcessEnded();
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void halt(Runtime runtime, int status) {
    exit(status);
  }

  public static void killProcess(int pid) {
    if (pid == Process.myPid()) {
      exit(0);
    }
  }

  public static void loadLibrary(String name) {
    throw new UnsatisfiedLinkError("the desktop device cannot load the native library " + name);
  }

  public static void load(String path) {
    loadLibrary(path);
  }
}
