package pinchpoint.desktop.messaging;

import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.PendingIntent;
import android.os.Handler;
import android.os.Looper;
import android.os.RemoteException;
import android.os.SystemClock;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;
import pinchpoint.desktop.process.AppClock;

/** Sets off the app's alarms on the virtual clock. */
public final class Alarms {
  // Android lets no alarm come sooner, or repeat faster, than these.
  private static final long MIN_DELAY_MS = 5_000;
  private static final long MIN_INTERVAL_MS = 60_000;
  private static final long MAX_DELAY_MS = Integer.MAX_VALUE;

  private static final int MAX_ALARMS = 500;

  private final Set<Object> waiting = ConcurrentHashMap.newKeySet();
  private final Map<Object, AlarmManager.AlarmClockInfo> clocks = new ConcurrentHashMap<>();
  private Handler main;

  public Calls calls() {
    return new Calls()
        .accept("set", this::set)
        .accept("remove", this::remove)
        .answer("getNextAlarmClock", call -> nextClock())
        .answer("canScheduleExactAlarms", call -> mayBeExact());
  }

  private static boolean mayBeExact() {
    return !TargetSdk.hasRulesOf(31)
        || Permissions.holds("SCHEDULE_EXACT_ALARM", "USE_EXACT_ALARM");
  }

  private void check(BinderCall set) {
    boolean exact = (Long) set.arguments()[3] == AlarmManager.WINDOW_EXACT;
    if (exact && set.first(PendingIntent.class) != null && !mayBeExact()) {
      Permissions.enforce("an exact alarm", "SCHEDULE_EXACT_ALARM", "USE_EXACT_ALARM");
    }
    waiting.removeIf(PendingIntents::isCancelled);
    if (waiting.size() >= MAX_ALARMS && ApiLevel.isAtLeast(31)) {
      throw new IllegalStateException(
          "Maximum limit of concurrent alarms " + MAX_ALARMS + " reached");
    }
  }

  private void set(BinderCall call) {
    if (tokenOf(call) == null) {
      return;
    }
    // After the package: type, time, window, interval.
    int type = call.firstInt();
    boolean byCalendar = type == AlarmManager.RTC || type == AlarmManager.RTC_WAKEUP;
    long now = byCalendar ? AppClock.currentTimeMillis() : SystemClock.elapsedRealtime();
    check(call);
    remove(call);
    clocks.compute(tokenOf(call), (token, old) -> call.first(AlarmManager.AlarmClockInfo.class));
    schedule(call, (Long) call.arguments()[2] - now, (Long) call.arguments()[4]);
  }

  private AlarmManager.AlarmClockInfo nextClock() {
    clocks.keySet().retainAll(waiting);
    return clocks.values().stream()
        .min(Comparator.comparingLong(AlarmManager.AlarmClockInfo::getTriggerTime))
        .orElse(null);
  }

  private void remove(BinderCall call) {
    if (tokenOf(call) != null && waiting.remove(tokenOf(call))) {
      main().removeCallbacksAndMessages(tokenOf(call));
    }
  }

  private synchronized Handler main() {
    if (main == null) {
      main = new Handler(Looper.getMainLooper());
    }
    return main;
  }

  private void schedule(BinderCall set, long delayMs, long intervalMs) {
    Runnable ring =
        () -> {
          waiting.remove(tokenOf(set));
          if (setOff(set) && intervalMs > 0) {
            schedule(set, Math.max(intervalMs, MIN_INTERVAL_MS), intervalMs);
          }
        };
    long boundedMs = Math.min(Math.max(delayMs, MIN_DELAY_MS), MAX_DELAY_MS);
    waiting.add(tokenOf(set));
    main().postAtTime(ring, tokenOf(set), SystemClock.uptimeMillis() + boundedMs);
  }

  private static boolean setOff(BinderCall set) {
    PendingIntent operation = set.first(PendingIntent.class);
    try {
      if (operation != null) {
        operation.send();
      } else {
        set.first(IAlarmListener.class).doAlarm(new Calls().serve(IAlarmCompleteListener.class));
      }
      return true;
    } catch (PendingIntent.CanceledException | RemoteException gone) {
      return false;
    }
  }

  private static Object tokenOf(BinderCall call) {
    PendingIntent operation = call.first(PendingIntent.class);
    return operation != null ? operation.getTarget() : call.first(IAlarmListener.class);
  }
}
