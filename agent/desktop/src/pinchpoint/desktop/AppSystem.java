package pinchpoint.desktop;

import android.os.Process;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import pinchpoint.desktop.blame.CoreLibrary;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.boot.JdkCalls;
import pinchpoint.desktop.libcore.SystemProperties;
import pinchpoint.desktop.natives.NativeLibraries;
import pinchpoint.desktop.process.AppClock;
import pinchpoint.desktop.process.AppThreads;
import pinchpoint.desktop.process.ProcessEnded;
import pinchpoint.desktop.services.SystemServer;

/**
 * Stands in for JDK methods that would show an app the host. The translator redirects to it, so
 * cached translations hold its full name.
 */
public final class AppSystem {
  private AppSystem() {}

  public static long currentTimeMillis() {
    return AppClock.currentTimeMillis();
  }

  public static long nanoTime() {
    return AppClock.nanoTime();
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("millis < 0: " + millis);
    }
    JdkCalls.sleep(millis, nanos);
  }

  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    JdkCalls.waitOn(monitor, millis);
  }

  public static void waitOn(Object monitor, long millis, int nanos) throws InterruptedException {
    JdkCalls.waitOn(monitor, millis, nanos);
  }

  public static void join(Thread thread, long millis) throws InterruptedException {
    JdkCalls.join(thread, millis, 0);
  }

  public static void join(Thread thread, long millis, int nanos) throws InterruptedException {
    JdkCalls.join(thread, millis, nanos);
  }

  public static void parkNanos(long nanos) {
    JdkCalls.parkNanos(nanos);
  }

  public static void parkNanos(Object blocker, long nanos) {
    JdkCalls.parkNanos(nanos);
  }

  public static void parkUntil(long deadlineMs) {
    JdkCalls.parkUntil(deadlineMs);
  }

  public static void parkUntil(Object blocker, long deadlineMs) {
    JdkCalls.parkUntil(deadlineMs);
  }

  public static String getProperty(String name) {
    return getProperty(name, null);
  }

  public static String getProperty(String name, String fallback) {
    return SystemProperties.get(name, fallback);
  }

  @SuppressWarnings("removal")
  public static void setSecurityManager(SecurityManager manager) {
    if (manager != null) {
      throw new SecurityException();
    }
  }

  public static void stop(Thread thread) {
    throw new UnsupportedOperationException();
  }

  public static void suspend(Thread thread) {
    throw new UnsupportedOperationException();
  }

  public static void resume(Thread thread) {
    throw new UnsupportedOperationException();
  }

  /** Runs first in each of the app's {@code uncaughtException} methods. */
  public static void handed(Object handler, Thread thread, Throwable uncaught) {
    AppThreads.GROUP.handed(handler, thread, uncaught);
  }

  public static void exit(int status) {
    end(status);
  }

  public static void exit(Runtime runtime, int status) {
    end(status);
  }

  public static void halt(Runtime runtime, int status) {
    end(status);
  }

  public static void killProcess(int pid) {
    sendSignal(pid, Process.SIGNAL_KILL);
  }

  public static void sendSignal(int pid, int signal) {
    // ART answers the other two with a dump of its threads or a collection.
    if (pid == Process.myPid() && signal != Process.SIGNAL_QUIT && signal != Process.SIGNAL_USR1) {
      end(null);
    }
  }

  public static void loadLibrary(String name) {
    if (NativeLibraries.has(name)) {
      return;
    }
    throw Marks.thrown(
        new UnsatisfiedLinkError("the desktop device cannot load the native library " + name),
        Rule.NATIVE_LIBRARY.at(name));
  }

  public static void loadLibrary(Runtime runtime, String name) {
    loadLibrary(name);
  }

  public static void load(String path) {
    loadLibrary(path);
  }

  public static void load(Runtime runtime, String path) {
    loadLibrary(path);
  }

  /** A phone's core library has private fields of its own, which the app may well know. */
  public static Field getDeclaredField(Class<?> owner, String name) throws NoSuchFieldException {
    try {
      return owner.getDeclaredField(name);
    } catch (NoSuchFieldException missing) {
      String message = "No field " + name + " in class " + owner.descriptorString();
      throw CoreLibrary.markIfPrivatePart(new NoSuchFieldException(message), owner, name);
    }
  }

  public static Method getDeclaredMethod(Class<?> owner, String name, Class<?>[] parameters)
      throws NoSuchMethodException {
    try {
      return owner.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException missing) {
      throw CoreLibrary.markIfPrivatePart(missing, owner, name);
    }
  }

  private static void end(Integer status) {
    AppThreads.GROUP.exit(status, SystemServer.current().activities::isLeaving);
    throw new ProcessEnded();
  }
}
