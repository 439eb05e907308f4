package pinchpoint.desktop.services;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.BackgroundServiceStartNotAllowedException;
import android.app.ForegroundServiceStartNotAllowedException;
import android.app.IApplicationThread;
import android.app.IServiceConnection;
import android.app.Notification;
import android.app.NotificationManager;
import android.app.Service;
import android.app.ServiceStartArgs;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ParceledListSlice;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.res.CompatibilityInfo;
import android.os.Binder;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import android.os.RemoteException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.activities.ActivityStack;
import pinchpoint.desktop.messaging.PendingIntents;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppBinder;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** Starts, binds and stops the app's own services. Those of other apps do not exist. */
public final class AppServices {
  private static final int PROCESS_STATE = ActivityManager.PROCESS_STATE_TOP;

  // How long after leaving the screen an app may still start a service, and a foreground one.
  private static final long SETTLE_MS = 60_000;
  private static final long GRACE_MS = 10_000;
  private static final long FOREGROUND_DEADLINE_MS = ApiLevel.isAtLeast(31) ? 30_000 : 10_000;

  private final Map<ComponentName, Running> running = new LinkedHashMap<>();
  private final ActivityStack activities;
  private final PendingIntents pendingIntents;

  AppServices(ActivityStack activities, PendingIntents pendingIntents) {
    this.activities = activities;
    this.pendingIntents = pendingIntents;
  }

  /** Whether a service in the foreground has its notification on this channel. */
  public synchronized boolean showsNotificationOn(String channel) {
    return running.values().stream()
        .anyMatch(
            each ->
                each.notification != null
                    && Objects.equals(each.notification.getChannelId(), channel));
  }

  Calls calls() {
    BinderCall.Answer bind =
        call -> bind(call.first(Intent.class), call.first(IServiceConnection.class)) ? 1 : 0;
    return new Calls()
        .answer(
            "startService",
            call -> start(call.first(Intent.class), (Boolean) call.after(String.class)))
        .accept("setServiceForeground", this::setForeground)
        .answer("getForegroundServiceType", call -> ((Running) call.first(IBinder.class)).type)
        .answer("stopService", call -> stopByIntent(call.first(Intent.class)) ? 1 : 0)
        .answer(
            "stopServiceToken", call -> stopSelf(call.first(ComponentName.class), call.firstInt()))
        .answer("bindService", bind)
        .answer("bindIsolatedService", bind)
        .answer("bindServiceInstance", bind)
        .answer("unbindService", call -> unbind(call.first(IServiceConnection.class)))
        .accept(
            "publishService",
            call ->
                publish(
                    call.first(IBinder.class),
                    call.first(Intent.class),
                    (IBinder) call.after(Intent.class)))
        .parcelled();
  }

  private synchronized ComponentName start(Intent intent, boolean inForeground)
      throws RemoteException {
    if (resolve(intent) == null) {
      return null;
    }
    checkNotInBackground(intent, inForeground);
    Running service = create(intent);
    expectInForeground(
        service, inForeground && TargetSdk.isAtLeast(26) && service.notification == null);
    service.started = true;
    ServiceStartArgs start = new ServiceStartArgs(false, ++service.starts, 0, new Intent(intent));
    app().scheduleServiceArgs(service, new ParceledListSlice<>(List.of(start)));
    return service.name;
  }

  /** An alarm or a notification's action that has just gone off earns the app a while. */
  private void checkNotInBackground(Intent intent, boolean inForeground) {
    long awayMs = Math.min(activities.msInBackground(), pendingIntents.msSinceLastSent());
    if (awayMs <= (inForeground ? GRACE_MS : SETTLE_MS)
        || running.values().stream().anyMatch(each -> each.notification != null)
        || Permissions.holds("SYSTEM_ALERT_WINDOW", "REQUEST_IGNORE_BATTERY_OPTIMIZATIONS")
        || !Caller.isApp()) {
      return;
    }
    String message = "Not allowed to start service " + intent + ": app is in background";
    if (inForeground && TargetSdk.hasRulesOf(31)) {
      throw new ForegroundServiceStartNotAllowedException(message);
    } else if (!inForeground && TargetSdk.isAtLeast(26)) {
      throw ApiLevel.isAtLeast(31)
          ? new BackgroundServiceStartNotAllowedException(message)
          : new IllegalStateException(message);
    }
  }

  private void expectInForeground(Running service, boolean expected) {
    Handler main = new Handler(Looper.getMainLooper());
    if (expected && service.deadline == null) {
      service.deadline = main;
      main.postDelayed(() -> crashIfExpected(service), FOREGROUND_DEADLINE_MS);
    } else if (!expected && service.deadline != null) {
      service.deadline.removeCallbacksAndMessages(null);
      service.deadline = null;
    }
  }

  private synchronized void crashIfExpected(Running service) {
    if (service.deadline != null) {
      expectInForeground(service, false);
      ForegroundRules.crash(
          "ForegroundServiceDidNotStartInTimeException",
          "Context.startForegroundService() did not then call Service.startForeground(): "
              + service.name.flattenToShortString());
    }
  }

  /** After the service come the notification's id, the notification, flags and perhaps a type. */
  private synchronized void setForeground(BinderCall call) {
    Running service = running.get(call.first(ComponentName.class));
    if (service != call.first(IBinder.class)) {
      return;
    }
    NotificationManager notifications =
        RuntimeEnvironment.getApplication().getSystemService(NotificationManager.class);
    if (call.firstInt() == 0) {
      if (((Integer) call.after(Notification.class) & Service.STOP_FOREGROUND_REMOVE) != 0) {
        takeDownNotification(service);
      }
      service.notification = null;
      service.type = 0;
      return;
    }
    Notification notification = call.first(Notification.class);
    service.type =
        ForegroundRules.check(
            service.info, notification, ApiLevel.isAtLeast(29) ? call.lastInt() : 0);
    expectInForeground(service, false);
    service.notification = notification;
    service.notificationId = call.firstInt();
    String channel = notification.getChannelId();
    boolean hasChannel = channel != null && notifications.getNotificationChannel(channel) != null;
    if (!hasChannel && TargetSdk.hasRulesOf(27)) {
      ForegroundRules.crash(
          "CannotPostForegroundServiceNotificationException",
          "Bad notification for startForeground");
    } else if (notification.getSmallIcon() != null) {
      notification.flags |= Notification.FLAG_FOREGROUND_SERVICE;
      notifications.notify(service.notificationId, notification);
    }
  }

  private static void takeDownNotification(Running service) {
    if (service.notification != null) {
      RuntimeEnvironment.getApplication()
          .getSystemService(NotificationManager.class)
          .cancel(service.notificationId);
    }
  }

  private synchronized boolean stopByIntent(Intent intent) throws RemoteException {
    return stop(running.get(nameOf(resolve(intent))));
  }

  private synchronized boolean stopSelf(ComponentName name, int startId) throws RemoteException {
    Running service = running.get(name);
    return service != null && (startId < 0 || startId == service.starts) && stop(service);
  }

  private boolean stop(Running service) throws RemoteException {
    if (service == null) {
      return false;
    }
    service.started = false;
    destroyIfUnused(service);
    return true;
  }

  private synchronized boolean bind(Intent intent, IServiceConnection client)
      throws RemoteException {
    Running service = create(intent);
    if (service == null) {
      return false;
    }
    Intent.FilterComparison key = new Intent.FilterComparison(intent);
    Binding binding = service.bindings.get(key);
    if (binding == null) {
      binding = new Binding();
      service.bindings.put(key, binding);
      AppBinder.tell("scheduleBindService", service, intent, PROCESS_STATE);
    } else if (binding.binder != null) {
      client.connected(service.name, binding.binder, /* dead= */ false);
    }
    binding.clients.add(client);
    return true;
  }

  private synchronized void publish(IBinder token, Intent intent, IBinder binder)
      throws RemoteException {
    Running service = (Running) token;
    Binding binding = service.bindings.get(new Intent.FilterComparison(intent));
    binding.binder = binder;
    for (IServiceConnection client : List.copyOf(binding.clients)) {
      client.connected(service.name, binder, /* dead= */ false);
    }
  }

  private synchronized boolean unbind(IServiceConnection client) throws RemoteException {
    for (Running service : List.copyOf(running.values())) {
      for (var entry : service.bindings.entrySet()) {
        List<IServiceConnection> clients = entry.getValue().clients;
        if (clients.removeIf(each -> each == client) && clients.isEmpty()) {
          app().scheduleUnbindService(service, entry.getKey().getIntent());
        }
      }
      destroyIfUnused(service);
    }
    return true;
  }

  private Running create(Intent intent) throws RemoteException {
    ServiceInfo info = resolve(intent);
    if (info != null && !running.containsKey(nameOf(info))) {
      Running service = new Running(info);
      running.put(service.name, service);
      app()
          .scheduleCreateService(
              service, info, CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO, PROCESS_STATE);
    }
    return running.get(nameOf(info));
  }

  private void destroyIfUnused(Running service) throws RemoteException {
    if (!service.started
        && service.bindings.values().stream().allMatch(binding -> binding.clients.isEmpty())) {
      running.remove(service.name);
      takeDownNotification(service);
      crashIfExpected(service);
      app().scheduleStopService(service);
    }
  }

  private static ServiceInfo resolve(Intent intent) {
    Context app = RuntimeEnvironment.getApplication();
    ResolveInfo match =
        app.getPackageManager().resolveService(intent, PackageManager.GET_META_DATA);
    if (match == null || !match.serviceInfo.packageName.equals(app.getPackageName())) {
      return null;
    }
    ServiceInfo info = new ServiceInfo(match.serviceInfo);
    info.applicationInfo = app.getApplicationInfo();
    return info;
  }

  private static ComponentName nameOf(ServiceInfo info) {
    return info == null ? null : new ComponentName(info.packageName, info.name);
  }

  private static IApplicationThread app() {
    return ActivityThread.currentActivityThread().getApplicationThread();
  }

  /** A service that has been created. It is its own token. */
  private static final class Running extends Binder {
    final ServiceInfo info;
    final ComponentName name;
    final Map<Intent.FilterComparison, Binding> bindings = new HashMap<>();
    boolean started;
    int starts;

    /** Holds the message that ends the wait for startForeground. Null if none is awaited. */
    Handler deadline;

    /** Null unless it is in the foreground. */
    Notification notification;

    int notificationId;
    int type;

    Running(ServiceInfo info) {
      this.info = info;
      name = nameOf(info);
    }
  }

  private static final class Binding {
    final List<IServiceConnection> clients = new ArrayList<>();
    IBinder binder;
  }
}
