package pinchpoint.desktop.messaging;

import android.app.ActivityManager;
import android.app.DownloadManager;
import android.content.Context;
import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.content.res.CompatibilityInfo;
import android.os.BatteryManager;
import android.os.Build;
import android.os.Bundle;
import android.os.Process;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.phone.PlatformManifest;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppBinder;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** Delivers the app's broadcasts to its own receivers, registered or in the manifest. */
public final class Broadcasts {
  private static final int PROCESS_STATE = ActivityManager.PROCESS_STATE_TOP;
  private static final int MAX_RECEIVERS = 1000;
  private static final String CLOSE_DIALOGS = "android.intent.action.CLOSE_SYSTEM_DIALOGS";

  // Android's other packages protect broadcasts too, but none of these.
  private static final Set<String> OPEN_TO_ALL =
      Set.of(
          DownloadManager.ACTION_DOWNLOAD_COMPLETE,
          DownloadManager.ACTION_NOTIFICATION_CLICKED,
          Intent.ACTION_MEDIA_BUTTON,
          CLOSE_DIALOGS);

  private record Registration(IIntentReceiver receiver, IntentFilter filter, boolean exported) {}

  /** One of the two receivers is null. */
  private record Target(int priority, IIntentReceiver registered, ActivityInfo declared) {}

  /** What each receiver of an ordered broadcast hands to the next. */
  public record Result(int code, String data, Bundle extras) {
    public static final Result NONE = new Result(0, null, null);
  }

  private record Ordered(
      Intent intent, Deque<Target> waiting, Result initial, IIntentReceiver resultTo) {}

  private final List<Registration> registrations = new ArrayList<>();
  private final List<Intent> sticky = new ArrayList<>(List.of(battery()));
  private final Deque<Ordered> ordered = new ArrayDeque<>();

  public Calls calls() {
    BinderCall.Answer register =
        call ->
            register(
                call.first(IIntentReceiver.class), call.first(IntentFilter.class), call.lastInt());
    return new Calls()
        .answer("registerReceiver", register)
        .answer("registerReceiverWithFeature", register)
        .accept("unregisterReceiver", call -> unregister(call.first(IIntentReceiver.class)))
        .accept("broadcastIntent", this::broadcast)
        .accept("broadcastIntentWithFeature", this::broadcast)
        .accept("finishReceiver", this::finishReceiver)
        .parcelled();
  }

  private synchronized void broadcast(BinderCall call) {
    Object[] arguments = call.arguments();
    Intent intent = new Intent(call.first(Intent.class));
    // The call ends with: ordered, sticky, user.
    boolean fromApp = Caller.isApp();
    if (fromApp) {
      checkSendable(intent.getAction());
    }
    if ((Boolean) arguments[arguments.length - 2]) {
      Permissions.enforce("a sticky broadcast", "BROADCAST_STICKY");
      sticky.removeIf(intent::filterEquals);
      sticky.add(intent);
    }
    if ((Boolean) arguments[arguments.length - 3]) {
      Result initial =
          new Result(call.firstInt(), (String) call.after(int.class), call.first(Bundle.class));
      sendInOrder(intent, initial, call.first(IIntentReceiver.class), fromApp);
    } else {
      targetsOf(intent, fromApp).forEach(target -> deliver(target, intent, Result.NONE, false));
    }
  }

  private static void checkSendable(String action) {
    if (PlatformManifest.protects(action)
        || CLOSE_DIALOGS.equals(action)
            && TargetSdk.hasRulesOf(31)
            && !Permissions.holds("SYSTEM_ALERT_WINDOW")) {
      throw new SecurityException("Permission Denial: not allowed to send broadcast " + action);
    }
  }

  private void checkRegistrable(IIntentReceiver receiver, IntentFilter filter, int flags) {
    int both = Context.RECEIVER_EXPORTED | Context.RECEIVER_NOT_EXPORTED;
    if ((flags & both) == both && ApiLevel.isAtLeast(33)) {
      throw new IllegalArgumentException(
          "Receiver can't specify both RECEIVER_EXPORTED and RECEIVER_NOT_EXPORTED flag");
    } else if ((flags & both) == 0
        && TargetSdk.hasRulesOf(34)
        && !isOnlyForTheSystem(filter)
        && Caller.isApp()) {
      throw new SecurityException(
          RuntimeEnvironment.getApplication().getPackageName()
              + ": One of RECEIVER_EXPORTED or RECEIVER_NOT_EXPORTED should be specified when a"
              + " receiver isn't being registered exclusively for system broadcasts");
    } else if (registrations.size() >= MAX_RECEIVERS
        && ApiLevel.isAtLeast(28)
        && registrations.stream()
                .map(Registration::receiver)
                .filter(each -> each != receiver)
                .distinct()
                .count()
            >= MAX_RECEIVERS) {
      throw new IllegalStateException("Too many receivers, total of " + MAX_RECEIVERS);
    }
  }

  private static boolean isOnlyForTheSystem(IntentFilter filter) {
    return IntStream.range(0, filter.countActions())
        .mapToObj(filter::getAction)
        .allMatch(
            action ->
                PlatformManifest.protects(action)
                    || action.matches("(com\\.)?android\\..*") && !OPEN_TO_ALL.contains(action));
  }

  private synchronized void finishReceiver(BinderCall call) {
    Result result = new Result(call.firstInt(), call.first(String.class), call.first(Bundle.class));
    finished(result, /* aborted= */ (Boolean) call.after(Bundle.class));
  }

  synchronized void sendInOrder(
      Intent intent, Result initial, IIntentReceiver resultTo, boolean fromApp) {
    ordered.add(
        new Ordered(intent, new ArrayDeque<>(targetsOf(intent, fromApp)), initial, resultTo));
    if (ordered.size() == 1) {
      finished(initial, /* aborted= */ false);
    }
  }

  private synchronized Intent register(IIntentReceiver receiver, IntentFilter filter, int flags) {
    List<Intent> stuck = sticky.stream().filter(each -> matches(filter, each)).toList();
    if (receiver != null) {
      checkRegistrable(receiver, filter, flags);
      registrations.add(
          new Registration(receiver, filter, (flags & Context.RECEIVER_NOT_EXPORTED) == 0));
      stuck.forEach(each -> deliver(new Target(0, receiver, null), each, Result.NONE, false));
    }
    return stuck.isEmpty() ? null : new Intent(stuck.get(0));
  }

  private synchronized void unregister(IIntentReceiver receiver) {
    registrations.removeIf(each -> each.receiver == receiver);
  }

  private void finished(Result result, boolean aborted) {
    Ordered current = ordered.peek();
    if (current == null) {
      return;
    }
    if (!aborted && !current.waiting.isEmpty()) {
      deliver(current.waiting.remove(), current.intent, result, true);
      return;
    }
    ordered.remove();
    if (current.resultTo != null) {
      deliver(new Target(0, current.resultTo, null), current.intent, result, false);
    }
    if (!ordered.isEmpty()) {
      finished(ordered.peek().initial, /* aborted= */ false);
    }
  }

  private List<Target> targetsOf(Intent intent, boolean fromApp) {
    Context app = RuntimeEnvironment.getApplication();
    List<Target> targets = new ArrayList<>();
    if (intent.getPackage() != null && !intent.getPackage().equals(app.getPackageName())) {
      return targets;
    }
    boolean explicit = intent.getComponent() != null || intent.getPackage() != null;
    boolean onlyExported = fromApp && !explicit && TargetSdk.hasRulesOf(34);
    for (Registration each : registrations) {
      if (intent.getComponent() == null
          && (each.exported || !onlyExported)
          && matches(each.filter, intent)
          && targets.stream().noneMatch(target -> target.registered == each.receiver)) {
        targets.add(new Target(each.filter.getPriority(), each.receiver, null));
      }
    }
    if (explicit || app.getApplicationInfo().targetSdkVersion < Build.VERSION_CODES.O) {
      int flags = PackageManager.GET_META_DATA;
      for (ResolveInfo match : app.getPackageManager().queryBroadcastReceivers(intent, flags)) {
        ActivityInfo info = new ActivityInfo(match.activityInfo);
        info.applicationInfo = app.getApplicationInfo();
        targets.add(new Target(match.priority, null, info));
      }
    }
    targets.sort(Comparator.comparingInt(target -> -target.priority));
    return targets;
  }

  /** Only the receiver of an ordered broadcast reports back that it has finished. */
  private static void deliver(Target target, Intent intent, Result result, boolean inOrder) {
    Intent copy = new Intent(intent);
    boolean declared = target.declared != null;
    if (declared) {
      copy.setClassName(target.declared.packageName, target.declared.name);
    }
    AppBinder.tell(
        declared ? "scheduleReceiver" : "scheduleRegisteredReceiver",
        declared ? target.declared : target.registered,
        copy,
        CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
        result.code,
        result.data,
        result.extras,
        inOrder,
        /* sticky */ declared ? null : Boolean.FALSE,
        /* assumeDelivered */ !inOrder,
        /* sendingUser */ 0,
        PROCESS_STATE,
        Process.INVALID_UID);
  }

  private static boolean matches(IntentFilter filter, Intent intent) {
    Context app = RuntimeEnvironment.getApplication();
    return filter.match(app.getContentResolver(), intent, /* resolve= */ true, "Broadcasts") >= 0;
  }

  private static Intent battery() {
    return new Intent(Intent.ACTION_BATTERY_CHANGED)
        .putExtra(BatteryManager.EXTRA_PRESENT, true)
        .putExtra(BatteryManager.EXTRA_LEVEL, 100)
        .putExtra(BatteryManager.EXTRA_SCALE, 100)
        .putExtra(BatteryManager.EXTRA_STATUS, BatteryManager.BATTERY_STATUS_FULL)
        .putExtra(BatteryManager.EXTRA_HEALTH, BatteryManager.BATTERY_HEALTH_GOOD)
        .putExtra(BatteryManager.EXTRA_PLUGGED, BatteryManager.BATTERY_PLUGGED_AC)
        .putExtra(BatteryManager.EXTRA_TECHNOLOGY, "Li-ion");
  }
}
