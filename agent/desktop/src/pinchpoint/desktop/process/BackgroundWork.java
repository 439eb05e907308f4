package pinchpoint.desktop.process;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds virtual time while the app's other threads compute, so that their results arrive at the
 * same point on every run. The kernel is asked, because Thread.getState calls a thread that was
 * just woken waiting, and one that waits for a socket running.
 */
public final class BackgroundWork {
  private static final File TASKS = new File("/proc/self/task");
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final ClassLoadingMXBean CLASSES = ManagementFactory.getClassLoadingMXBean();
  private static final long PATIENCE_NS = 1_500_000_000L;
  private static final long LONG_PATIENCE_NS = 15_000_000_000L;
  private static final long MAX_REAL_WAIT_NS = 20_000_000_000L;
  private static final int MAX_STRIKES = 4;
  private static final long POLL_NS = 200_000;
  private static final long SHORT_TURN_NS = 3_000_000;

  // The JVM's, Frida's and our own threads that start after the first app process does.
  private static final List<String> NOT_THE_APPS =
      List.of("C1 Compiler", "C2 Compiler", "pinchpoint-", "gum-js", "gmain", "gdbus");

  private static volatile String mainTask;

  private final Set<String> ignored = new HashSet<>(List.of(TASKS.list()));

  /** By task. They stay open, since opening one costs more than reading it. */
  private final Map<String, RandomAccessFile> statFiles = new HashMap<>();

  private final RandomAccessFile mainStat;
  private final Set<String> slow = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> strikes = new HashMap<>();
  private final byte[] buffer = new byte[64];
  private final NetworkWait network;
  private long threadsWhenListed;
  private long threadsWhenAwaited;
  private long unfollowedWhenAsleep;
  private long threadsWhenAsleep;

  /** When the kernel was last asked, all were asleep, and their states said so too. */
  private boolean wereAllWaiting;

  public BackgroundWork(boolean hasNetwork) throws IOException {
    mainStat = new RandomAccessFile(new File(TASKS, mainTask + "/stat"), "r");
    network = hasNetwork ? new NetworkWait() : null;
  }

  /** Main thread only. */
  static void noteMainTask() {
    WakeUps.noteMain();
    try {
      mainTask = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName().toString();
    } catch (IOException noProc) {
      throw new UncheckedIOException(noProc);
    }
  }

  @SuppressWarnings("deprecation") // The replacement for getId needs Java 19.
  static long cpuNs(Thread thread) {
    return Math.max(0, THREADS.getThreadCpuTime(thread.getId()));
  }

  /**
   * Waits for threads that compute, and for the servers that they have asked. Being {@code patient}
   * is for when much virtual time is about to pass, in which slow work would end on a phone.
   */
  void awaitIdle(boolean patient) {
    threadsWhenAwaited = THREADS.getTotalStartedThreadCount();
    if (AppThreads.GROUP.activeCount() == 1 || comeToRestSoon()) {
      return;
    }
    long start = System.nanoTime();
    do {
      awaitComputing(patient);
    } while (network != null && network.await(start));
  }

  /** Most turns are short, and then the kernel need not be asked. False leaves that open. */
  private boolean comeToRestSoon() {
    if (!wereAllWaiting || network != null) {
      return false;
    }
    List<Thread> threads = AppThreads.GROUP.others();
    long deadline = System.nanoTime() + SHORT_TURN_NS;
    Turns.passOn();
    while (true) {
      boolean allWait = WakeUps.allWait(threads);
      if (WakeUps.unfollowed() != unfollowedWhenAsleep
          || THREADS.getTotalStartedThreadCount() != threadsWhenAsleep) {
        return false;
      } else if (allWait && !Turns.isAnyWaiting()) {
        return true;
      } else if (allWait || System.nanoTime() > deadline) {
        return false;
      }
      Thread.yield();
    }
  }

  /** Whether a thread waits for its turn, or has been started since we last waited for them. */
  boolean hasNewWork() {
    return Turns.isAnyWaiting() || THREADS.getTotalStartedThreadCount() != threadsWhenAwaited;
  }

  /** Whether a thread that has outlasted our patience is still at work. */
  public boolean hasSlowWork() {
    return !slow.isEmpty();
  }

  /** Whether nothing will happen until the clock moves, or something comes from outside. */
  synchronized boolean areAllAsleep() {
    // The main thread comes last, since any of the others may have just woken it.
    return running().isEmpty() && running().isEmpty() && !isRunning(mainStat);
  }

  /**
   * Patience is counted in the threads' own work, so that a busy machine does not change a run. One
   * that outlasts it is left to run beside the clock until it rests, and a game loop for good.
   */
  private void awaitComputing(boolean patient) {
    long deadline = 0;
    long enoughNs = 0;
    long classes = 0;
    Turns.passOn();
    // Work can pass from one thread to another during a scan, so two in a row must be quiet.
    for (int quietScans = 0; quietScans < 2; ) {
      if (quietScans == 0) {
        unfollowedWhenAsleep = WakeUps.unfollowed();
        threadsWhenAsleep = THREADS.getTotalStartedThreadCount();
        WakeUps.startOver();
      }
      List<String> running = running();
      wereAllWaiting = running.isEmpty() && WakeUps.allWait(AppThreads.GROUP.others());
      slow.retainAll(running);
      running.removeIf(task -> strikes.getOrDefault(task, 0) >= MAX_STRIKES);
      running.removeIf(task -> !patient && slow.contains(task));
      if (running.isEmpty()) {
        if (++quietScans == 2 && Turns.callNext()) {
          quietScans = 0;
        }
        continue;
      } else if (deadline == 0) {
        deadline = System.nanoTime() + MAX_REAL_WAIT_NS;
      }
      if (classes != classesLoaded()) {
        // Loading takes far longer here than on a phone, and longer still on a cold JVM.
        classes = classesLoaded();
        enoughNs = workNs() + (patient ? LONG_PATIENCE_NS : PATIENCE_NS);
      }
      if (System.nanoTime() > deadline || workNs() > enoughNs) {
        running.forEach(task -> strikes.merge(task, patient ? MAX_STRIKES : 1, Integer::sum));
        running.stream().filter(task -> strikes.get(task) < MAX_STRIKES).forEach(slow::add);
        slow.removeIf(task -> strikes.get(task) >= MAX_STRIKES);
        Turns.callAll();
        return;
      }
      quietScans = 0;
      LockSupport.parkNanos(POLL_NS);
    }
  }

  static long classesLoaded() {
    return CLASSES.getTotalLoadedClassCount();
  }

  private static long workNs() {
    return AppThreads.GROUP.others().stream().mapToLong(BackgroundWork::cpuNs).sum();
  }

  private synchronized List<String> running() {
    openNewTasks();
    List<String> running = new ArrayList<>();
    for (String task : List.copyOf(statFiles.keySet())) {
      if (isRunning(task)) {
        running.add(task);
      }
    }
    for (Thread thread : AppThreads.GROUP.others()) {
      if (isHeldUpByJvm(thread)) {
        running.add(nameOf(thread));
      }
    }
    return running;
  }

  private static String nameOf(Thread thread) {
    return "thread " + System.identityHashCode(thread);
  }

  private void openNewTasks() {
    long started = THREADS.getTotalStartedThreadCount();
    if (started == threadsWhenListed) {
      return;
    }
    threadsWhenListed = started;
    for (String task : TASKS.list()) {
      try {
        if (!ignored.contains(task) && !statFiles.containsKey(task)) {
          statFiles.put(task, new RandomAccessFile(new File(TASKS, task + "/stat"), "r"));
        }
      } catch (IOException ended) {
        // There is nothing to wait for.
      }
    }
  }

  /** The kernel sees a thread asleep while it waits for the collector or a lock of the JVM's. */
  @SuppressWarnings("deprecation") // The replacement for getId needs Java 19.
  private static boolean isHeldUpByJvm(Thread thread) {
    ThreadInfo info =
        thread.getState() == Thread.State.RUNNABLE ? THREADS.getThreadInfo(thread.getId()) : null;
    return info != null && info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
  }

  private boolean isRunning(String task) {
    // "1234 (name) R ..."
    String stat = read(statFiles.get(task));
    int nameEnd = stat.lastIndexOf(") ");
    int nameStart = stat.indexOf('(') + 1;
    if (nameEnd < 0) {
      close(statFiles.remove(task));
      return false;
    }
    for (String name : NOT_THE_APPS) {
      if (stat.startsWith(name, nameStart)) {
        close(statFiles.remove(task));
        return false;
      }
    }
    return isRunningBy(stat);
  }

  private boolean isRunning(RandomAccessFile stat) {
    return isRunningBy(read(stat));
  }

  private static boolean isRunningBy(String stat) {
    char state = stat.charAt(stat.lastIndexOf(") ") + 2);
    return state == 'R' || state == 'D';
  }

  /** Empty once the thread has ended. */
  private String read(RandomAccessFile stat) {
    try {
      stat.seek(0);
      return new String(buffer, 0, Math.max(0, stat.read(buffer)), StandardCharsets.UTF_8);
    } catch (IOException ended) {
      return "";
    }
  }

  private static void close(RandomAccessFile stat) {
    try {
      stat.close();
    } catch (IOException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
