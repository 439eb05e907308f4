package example.lawful;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.Service;
import android.content.Intent;
import android.os.IBinder;

/** Comes to the foreground in good time. */
public class Worker extends Service {
  @Override
  public int onStartCommand(Intent intent, int flags, int startId) {
    getSystemService(NotificationManager.class)
        .createNotificationChannel(
            new NotificationChannel("work", "Work", NotificationManager.IMPORTANCE_LOW));
    // Android gives a notification without an icon the app's.
    startForeground(1, new Notification.Builder(this, "work").build());
    Main.note("type:" + getForegroundServiceType());
    stopSelf();
    return START_NOT_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    return null;
  }
}
