package pinchpoint.desktop.messaging;

import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.PendingIntent;
import android.os.Handler;
import android.os.Looper;
import android.os.RemoteException;
import android.os.SystemClock;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.process.AppClock;

/** Sets off the app's alarms on the virtual clock. */
public final class Alarms {
  // Android lets no alarm come sooner, or repeat faster, than these.
  private static final long MIN_DELAY_MS = 5_000;
  private static final long MIN_INTERVAL_MS = 60_000;
  private static final long MAX_DELAY_MS = Integer.MAX_VALUE;

  private Handler main;

  public Calls calls() {
    return new Calls()
        .accept("set", this::set)
        .accept("remove", this::remove)
        .answer("canScheduleExactAlarms", call -> true);
  }

  private void set(BinderCall call) {
    // After the package: type, time, window, interval.
    int type = call.firstInt();
    boolean byCalendar = type == AlarmManager.RTC || type == AlarmManager.RTC_WAKEUP;
    long now = byCalendar ? AppClock.currentTimeMillis() : SystemClock.elapsedRealtime();
    remove(call);
    schedule(call, (Long) call.arguments()[2] - now, (Long) call.arguments()[4]);
  }

  private void remove(BinderCall call) {
    main().removeCallbacksAndMessages(tokenOf(call));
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
          if (setOff(set) && intervalMs > 0) {
            schedule(set, Math.max(intervalMs, MIN_INTERVAL_MS), intervalMs);
          }
        };
    long boundedMs = Math.min(Math.max(delayMs, MIN_DELAY_MS), MAX_DELAY_MS);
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
