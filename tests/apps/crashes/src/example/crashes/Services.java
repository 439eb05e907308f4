package example.crashes;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.Service;
import android.content.ComponentName;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.pm.ServiceInfo;
import android.os.IBinder;
import java.util.function.Consumer;

/** Services, in the foreground and out of it. */
final class Services extends Subject {
  Services(Main app) {
    super(app);
    crash(
        "Implicit service",
        "IllegalArgumentException: must be explicit",
        "ContextImpl.java validateServiceIntent",
        () -> app.startService(new Intent("example.crashes.WORK")));
    crash(
        "Not bound",
        "IllegalArgumentException: not registered",
        "LoadedApk.java forgetServiceDispatcher",
        () ->
            app.unbindService(
                new ServiceConnection() {
                  @Override
                  public void onServiceConnected(ComponentName name, IBinder binder) {}

                  @Override
                  public void onServiceDisconnected(ComponentName name) {}
                }));
    crash(
        "Stopped early",
        "ForegroundServiceDidNotStartInTimeException",
        "ActiveServices.java bringDownServiceLocked",
        () -> start(Worker.class, Service::stopSelf));
    crash(
        "Never foreground",
        "ForegroundServiceDidNotStartInTimeException",
        "ActiveServices.java serviceForegroundTimeout",
        () -> start(Worker.class, worker -> {}));
    crash(
        "No type",
        "MissingForegroundServiceTypeException",
        "ActiveServices.java validateForegroundServiceType",
        () -> start(Worker.Untyped.class, worker -> worker.startForeground(1, notice())));
    crash(
        "Other type",
        "IllegalArgumentException: not a subset",
        "ActiveServices.java setServiceForegroundInnerLocked",
        () ->
            start(
                Worker.class,
                worker ->
                    worker.startForeground(
                        1, notice(), ServiceInfo.FOREGROUND_SERVICE_TYPE_LOCATION)));
    crash(
        "Type permission",
        "SecurityException: FOREGROUND_SERVICE_MEDIA_PLAYBACK",
        "ActiveServices.java validateForegroundServiceType",
        () -> start(Worker.class, worker -> worker.startForeground(1, notice())));
    crash(
        "Null notice",
        "IllegalArgumentException: null notification",
        "ActiveServices.java setServiceForegroundInnerLocked",
        () -> start(Worker.class, worker -> sync(worker, null)));
    crash(
        "No channel",
        "CannotPostForegroundServiceNotificationException",
        "ServiceRecord.java postNotification",
        () -> start(Worker.class, worker -> sync(worker, Notices.on(app, "absent"))));
    crash(
        "Channel in use",
        "SecurityException: Not allowed to delete",
        "NotificationManagerService.java enforceDeletingChannelHasNoFgService",
        () ->
            start(
                Worker.class,
                worker -> {
                  sync(worker, notice());
                  service(NotificationManager.class).deleteNotificationChannel("work");
                }));
  }

  private void start(Class<? extends Worker> type, Consumer<Service> onStart) {
    Worker.onStart = onStart;
    app.startForegroundService(new Intent(app, type));
  }

  private static void sync(Service worker, Notification notice) {
    worker.startForeground(1, notice, ServiceInfo.FOREGROUND_SERVICE_TYPE_DATA_SYNC);
  }

  private Notification notice() {
    service(NotificationManager.class)
        .createNotificationChannel(
            new NotificationChannel("work", "Work", NotificationManager.IMPORTANCE_LOW));
    return Notices.on(app, "work");
  }
}
