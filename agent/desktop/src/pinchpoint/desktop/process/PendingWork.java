package pinchpoint.desktop.process;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.animation.AnimationHandler;
import android.os.Handler;
import android.os.Looper;
import android.os.Message;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.reflector.Accessor;
import org.robolectric.util.reflector.ForType;
import pinchpoint.desktop.platform.AppClassLoader;

/** The work that the app has left for later: messages, timers, sleeping threads and animations. */
public final class PendingWork {
  @ForType(Handler.class)
  interface HandlerFields {
    @Accessor("mCallback")
    Handler.Callback getCallback();
  }

  // What is further off is for another day, such as a reminder or a periodic upload.
  private static final long HORIZON_MS = 590_000;
  private static final int MAX_SOURCES = 64;
  private static final String[] SCHEDULERS = {
    "java.util.TimerThread", "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue"
  };
  // The system's messages that run the app's code when they fall due.
  private static final String[] MESSENGERS = {
    "android.os.CountDownTimer", "pinchpoint.desktop.messaging.", "java."
  };

  /** By source, how soon the last of its work is due. */
  private final Map<String, Long> dueMs = new TreeMap<>();

  private PendingWork() {}

  /** Main thread only. */
  public static JSONArray list(boolean isComputing) throws JSONException {
    PendingWork work = new PendingWork();
    for (Looper looper : ShadowLooper.getAllLoopers()) {
      eachMessage(looper, each -> sourceOf(each).ifPresent(name -> work.add(name, each.getWhen())));
    }
    for (VirtualClock.Sleeper sleeper : VirtualClock.sleepers().toList()) {
      sourceOf(sleeper.thread()).ifPresent(name -> work.add(name, sleeper.wakeAtMs()));
    }
    if (AnimationHandler.getAnimationCount() > 0) {
      work.add("android.animation.ValueAnimator", 0);
    }
    if (isComputing) {
      work.add("java.lang.Thread", 0);
    }
    JSONArray all = new JSONArray();
    for (Map.Entry<String, Long> each : work.dueMs.entrySet()) {
      all.put(new JSONObject().put("source", each.getKey()).put("due_ms", each.getValue()));
    }
    return all;
  }

  /** When a message next falls due on a thread other than the main one, or the far future. */
  static long nextOnOtherLoopers() {
    long[] next = {Long.MAX_VALUE};
    long now = VirtualClock.now();
    for (Looper looper : ShadowLooper.getAllLoopers()) {
      if (looper != Looper.getMainLooper()) {
        eachMessage(
            looper,
            each -> next[0] = each.getWhen() > now ? Math.min(next[0], each.getWhen()) : next[0]);
      }
    }
    return next[0];
  }

  private void add(String source, long atMs) {
    long inMs = Math.max(0, atMs - VirtualClock.now());
    if (inMs <= HORIZON_MS && dueMs.size() < MAX_SOURCES) {
      dueMs.merge(source, inMs, Math::max);
    }
  }

  static void eachMessage(Looper looper, Consumer<Message> action) {
    if (!looper.getThread().isAlive() || AppThreads.isOfEndedProcess(looper.getThread())) {
      return;
    }
    synchronized (looper.getQueue()) {
      Message message = ReflectionHelpers.getField(looper.getQueue(), "mMessages");
      for (; message != null; message = ReflectionHelpers.getField(message, "next")) {
        action.accept(message);
      }
    }
  }

  static Optional<String> sourceOf(Message message) {
    Object runs = message.getCallback();
    if (runs == null && message.getTarget() != null) {
      runs = reflector(HandlerFields.class, message.getTarget()).getCallback();
    }
    return Optional.ofNullable(runs == null ? message.getTarget() : runs)
        .map(Object::getClass)
        .filter(
            type ->
                type.getClassLoader() instanceof AppClassLoader
                    || Arrays.stream(MESSENGERS).anyMatch(type.getName()::startsWith))
        // A lambda's name goes on with a number that differs from run to run.
        .map(type -> type.getName().replaceFirst("\\$\\$Lambda.*", ""));
  }

  /** Empty for a thread of Android's own. */
  static Optional<String> sourceOf(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .filter(
            frame ->
                AppClassLoader.isApps(frame)
                    || Arrays.asList(SCHEDULERS).contains(frame.getClassName()))
        .findFirst()
        .filter(frame -> !AppClassLoader.isOfEndedProcess(frame))
        .map(StackTraceElement::getClassName);
  }
}
