package pinchpoint.desktop.boot;

import java.io.FileNotFoundException;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What the JDK's classes call in place of the real clock. They can only see their own module, so
 * {@link JdkPatch} defines a copy of this class there. It may refer to nothing else of ours.
 */
public final class JdkCalls {
  /** Threads outside this group, and all while it is null, keep to real time. */
  public static volatile ThreadGroup group;

  public static LongSupplier millis;
  public static LongSupplier nanos;
  public static LongUnaryOperator fileTime;
  public static LongConsumer sleep;
  public static LongConsumer park;
  public static ObjLongConsumer<Object> wait;
  public static ObjLongConsumer<Thread> join;
  public static Consumer<Thread> starting;
  public static Runnable beginning;
  public static Runnable parking;
  public static Runnable awaitingGarbage;
  public static Consumer<ExecutorService> joining;
  public static UnaryOperator<Thread> waking;
  public static Consumer<Thread> unparking;
  public static Consumer<String> lookUp;
  public static Runnable openSocket;
  public static Runnable useSocket;
  public static Predicate<String> writable;

  private static final long NANOS_PER_MILLI = 1_000_000;

  private JdkCalls() {}

  public static long currentTimeMillis() {
    return isApps() ? millis.getAsLong() : System.currentTimeMillis();
  }

  public static long nanoTime() {
    return isApps() ? nanos.getAsLong() : System.nanoTime();
  }

  public static Instant currentInstant() {
    return Instant.ofEpochMilli(currentTimeMillis());
  }

  public static long ofFile(long modifiedMs) {
    return isApps() ? fileTime.applyAsLong(modifiedMs) : modifiedMs;
  }

  public static void parkNanos(long nanos) {
    if (isApps()) {
      park.accept(nanos);
    } else {
      LockSupport.parkNanos(nanos);
    }
  }

  public static void parkNanos(Object blocker, long nanos) {
    parkNanos(nanos);
  }

  public static void parkUntil(long deadlineMs) {
    parkNanos((deadlineMs - currentTimeMillis()) * NANOS_PER_MILLI);
  }

  public static void parkUntil(Object blocker, long deadlineMs) {
    parkUntil(deadlineMs);
  }

  public static void sleep(long ms, int nanos) throws InterruptedException {
    if (isApps()) {
      sleep.accept(roundedUp(ms, nanos));
    } else {
      Thread.sleep(ms, nanos);
    }
  }

  public static void waitOn(Object monitor, long ms) throws InterruptedException {
    waitOn(monitor, ms, 0);
  }

  public static void waitOn(Object monitor, long ms, int nanos) throws InterruptedException {
    if (isApps()) {
      wait.accept(monitor, roundedUp(ms, nanos));
    } else {
      monitor.wait(ms, nanos);
    }
  }

  public static void join(Thread thread, long ms, int nanos) throws InterruptedException {
    if (isApps()) {
      join.accept(thread, roundedUp(ms, nanos));
    } else {
      thread.join(ms, nanos);
    }
  }

  public static void starting(Thread thread) {
    if (isApps()) {
      starting.accept(thread);
    }
  }

  public static void beginning() {
    if (isApps()) {
      beginning.run();
    }
  }

  public static void parking() {
    if (isApps()) {
      parking.run();
    }
  }

  public static void awaitingGarbage() {
    if (isApps()) {
      awaitingGarbage.run();
    }
  }

  public static void joining(ExecutorService pool) {
    if (isApps()) {
      joining.accept(pool);
    }
  }

  public static Thread waking(Thread thread) {
    Thread now = isApps() ? waking.apply(thread) : thread;
    Consumer<Thread> listener = unparking;
    if (listener != null) {
      listener.accept(now);
    }
    return now;
  }

  public static void lookingUp(String host) {
    if (isApps()) {
      lookUp.accept(host);
    }
  }

  public static void openingSocket() {
    if (isApps()) {
      openSocket.run();
    }
  }

  public static void usingSocket() {
    if (isApps()) {
      useSocket.run();
    }
  }

  public static boolean mayWrite(String path) {
    return !isApps() || writable.test(path);
  }

  public static void writing(String path) throws FileNotFoundException {
    if (!mayWrite(path)) {
      throw new FileNotFoundException(
          path.concat(": open failed: EPERM (Operation not permitted)"));
    }
  }

  /** {@code mode} is RandomAccessFile's own, in which one stands for reading alone. */
  public static void opening(String path, int mode) throws FileNotFoundException {
    if ((mode & 1) == 0) {
      writing(path);
    }
  }

  private static long roundedUp(long ms, int nanos) {
    return nanos > 0 && ms < Long.MAX_VALUE ? ms + 1 : ms;
  }

  static boolean isApps() {
    ThreadGroup apps = group;
    return apps != null && apps.parentOf(Thread.currentThread().getThreadGroup());
  }
}
