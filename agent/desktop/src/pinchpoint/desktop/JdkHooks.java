package pinchpoint.desktop;

import java.util.Collections;
import java.util.ResourceBundle;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.robolectric.util.Util;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.boot.CoreCalls;
import pinchpoint.desktop.boot.JdkCalls;
import pinchpoint.desktop.boot.JdkPatch;
import pinchpoint.desktop.libcore.Chance;
import pinchpoint.desktop.libcore.crypto.Providers;
import pinchpoint.desktop.process.AppClock;
import pinchpoint.desktop.process.AppThreads;
import pinchpoint.desktop.process.Turns;
import pinchpoint.desktop.process.VirtualClock;
import pinchpoint.desktop.process.WakeUps;
import pinchpoint.desktop.rules.NetworkRules;
import pinchpoint.desktop.rules.StorageRules;

/** Connects the patched JDK to the device. */
final class JdkHooks {
  private interface Wait {
    void run() throws InterruptedException;
  }

  private JdkHooks() {}

  static void install(boolean hasNetwork) throws ReflectiveOperationException {
    JdkCalls.millis = AppClock::currentTimeMillis;
    JdkCalls.nanos = AppClock::nanoTime;
    JdkCalls.fileTime = AppClock::ofFile;
    JdkCalls.park = VirtualClock::park;
    JdkCalls.sleep = millis -> run(() -> VirtualClock.sleep(millis));
    JdkCalls.wait = (monitor, millis) -> run(() -> VirtualClock.waitOn(monitor, millis));
    JdkCalls.join = (thread, millis) -> run(() -> VirtualClock.join(thread, millis));
    JdkCalls.starting = AppThreads::starting;
    JdkCalls.beginning = Turns::awaitTurn;
    JdkCalls.parking =
        () -> {
          Turns.passOn();
          WakeUps.parking();
        };
    JdkCalls.awaitingGarbage = AppThreads::retireIfEnded;
    JdkCalls.joining = AppThreads::joining;
    JdkCalls.waking = Turns::waking;
    JdkCalls.unparking = WakeUps::waking;
    Consumer<String> lookUp = NetworkRules::lookUp;
    JdkCalls.lookUp = hasNetwork ? lookUp : lookUp.andThen(JdkHooks::refuse);
    JdkCalls.openSocket = NetworkRules::openSocket;
    JdkCalls.useSocket = NetworkRules::useSocket;
    JdkCalls.writable = StorageRules::mayWrite;
    JdkCalls.group = AppThreads.GROUP;
    CoreCalls.seeds = Chance::seed;
    JdkPatch.connect();
  }

  /** Forgets what the last process left in the core library. Main thread only. */
  static void beginProcess(boolean hasNetwork) {
    Chance.restart(hasNetwork);
    Providers.restart();
  }

  /** Takes the app's objects out of the core library, where they would keep all its classes. */
  static void endProcess(ClassLoader app) {
    ResourceBundle.clearCache(app);
    LogManager loggers = LogManager.getLogManager();
    for (String name : Collections.list(loggers.getLoggerNames())) {
      Logger logger = loggers.getLogger(name);
      for (Handler handler : logger == null ? new Handler[0] : logger.getHandlers()) {
        if (handler.getClass().getClassLoader() == app) {
          logger.removeHandler(handler);
        }
      }
    }
  }

  private static void refuse(String host) {
    if (host != null && !host.matches("localhost|127\\..*|0\\.0\\.0\\.0|::1?|")) {
      Marks.refused(Rule.NETWORK.at(host));
    }
  }

  /** Each of the JDK's callers declares the exception. */
  private static void run(Wait wait) {
    try {
      wait.run();
    } catch (InterruptedException interrupted) {
      throw Util.sneakyThrow(interrupted);
    }
  }
}
