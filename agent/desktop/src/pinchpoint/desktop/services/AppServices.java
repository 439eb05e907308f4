package pinchpoint.desktop.services;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.IApplicationThread;
import android.app.IServiceConnection;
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
import android.os.IBinder;
import android.os.RemoteException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.AppBinder;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;

/** Starts, binds and stops the app's own services. Those of other apps do not exist. */
final class AppServices {
  private static final int PROCESS_STATE = ActivityManager.PROCESS_STATE_TOP;

  private final Map<ComponentName, Running> running = new LinkedHashMap<>();

  Calls calls() {
    BinderCall.Answer bind =
        call -> bind(call.first(Intent.class), call.first(IServiceConnection.class)) ? 1 : 0;
    return new Calls()
        .answer("startService", call -> start(call.first(Intent.class)))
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
                    (IBinder) call.after(Intent.class)));
  }

  private synchronized ComponentName start(Intent intent) throws RemoteException {
    Running service = create(intent);
    if (service == null) {
      return null;
    }
    service.started = true;
    ServiceStartArgs start = new ServiceStartArgs(false, ++service.starts, 0, new Intent(intent));
    app().scheduleServiceArgs(service, new ParceledListSlice<>(List.of(start)));
    return service.name;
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
      Running service = new Running(nameOf(info));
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
    final ComponentName name;
    final Map<Intent.FilterComparison, Binding> bindings = new HashMap<>();
    boolean started;
    int starts;

    Running(ComponentName name) {
      this.name = name;
    }
  }

  private static final class Binding {
    final List<IServiceConnection> clients = new ArrayList<>();
    IBinder binder;
  }
}
