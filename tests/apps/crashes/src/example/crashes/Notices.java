package example.crashes;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import java.util.ArrayList;
import java.util.List;

/** Notifications, jobs and shortcuts. */
final class Notices extends Subject {
  public static class Job extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }

  Notices(Main app) {
    super(app);
    crash(
        "No icon",
        "IllegalArgumentException: small icon",
        "NotificationManager.java fixNotification",
        () ->
            service(NotificationManager.class)
                .notify(1, new Notification.Builder(app, "work").build()));
    crash(
        "No group",
        "IllegalArgumentException: NotificationChannelGroup",
        "PreferencesHelper.java createNotificationChannel",
        () -> {
          NotificationChannel channel =
              new NotificationChannel("work", "Work", NotificationManager.IMPORTANCE_LOW);
          channel.setGroup("absent");
          service(NotificationManager.class).createNotificationChannel(channel);
        });
    crash(
        "Open job",
        "IllegalArgumentException: BIND_JOB_SERVICE",
        "JobSchedulerService.java enforceValidJobRequest",
        () -> service(JobScheduler.class).schedule(job(Worker.class).build()));
    crash(
        "Persisted job",
        "IllegalArgumentException: RECEIVE_BOOT_COMPLETED",
        "JobSchedulerService.java enforceValidJobRequest",
        () -> service(JobScheduler.class).schedule(job(Job.class).setPersisted(true).build()));
    crash(
        "Many shortcuts",
        "IllegalArgumentException: Max number",
        "ShortcutService.java enforceMaxActivityShortcuts",
        () -> {
          List<ShortcutInfo> shortcuts = new ArrayList<>();
          for (int i = 0;
              i <= service(ShortcutManager.class).getMaxShortcutCountPerActivity();
              i++) {
            shortcuts.add(
                new ShortcutInfo.Builder(app, "s" + i)
                    .setShortLabel("Open")
                    .setIntent(new Intent(Intent.ACTION_VIEW, null, app, Main.class))
                    .build());
          }
          service(ShortcutManager.class).setDynamicShortcuts(shortcuts);
        });
  }

  static Notification on(Context context, String channel) {
    return new Notification.Builder(context, channel)
        .setSmallIcon(android.R.drawable.ic_dialog_info)
        .build();
  }

  private JobInfo.Builder job(Class<?> service) {
    return new JobInfo.Builder(1, new ComponentName(app, service)).setMinimumLatency(60_000);
  }
}
