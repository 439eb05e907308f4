package example.everyday;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.app.Activity;
import android.app.AlarmManager;
import android.app.DownloadManager;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.Service;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.Intent;
import android.content.pm.LauncherApps;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.database.Cursor;
import android.net.Uri;
import android.os.IBinder;
import android.os.PersistableBundle;
import android.os.Process;
import android.os.SystemClock;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** What an app leaves with the system: notifications, shortcuts, jobs, alarms and accounts. */
@SuppressWarnings("deprecation")
final class Work extends Subject {
  Work(Activity activity) {
    super(activity);
  }

  public static class Job extends JobService {
    static volatile CompletableFuture<String> ran;

    @Override
    public boolean onStartJob(JobParameters job) {
      JobWorkItem item = job.getJobId() == QUEUE ? job.dequeueWork() : null;
      if (item != null) {
        job.completeWork(item);
      }
      ran.complete(item == null ? job.getExtras().getString("task") : item.getIntent().getAction());
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }

  public static class Authenticator extends Service {
    @Override
    public IBinder onBind(Intent intent) {
      return new Tokens(this).getIBinder();
    }
  }

  private static final int QUEUE = 3;

  @Override
  void declare() {
    notifications();
    shortcuts();
    jobs();
    accounts();
    holds(
        "android/app/AlarmManager.java getNextAlarmClock",
        () -> {
          long time = System.currentTimeMillis() + 3_600_000;
          PendingIntent show =
              PendingIntent.getActivity(
                  this, 0, new Intent(this, Main.class), PendingIntent.FLAG_IMMUTABLE);
          the(AlarmManager.class).setAlarmClock(new AlarmManager.AlarmClockInfo(time, show), show);
          return the(AlarmManager.class).getNextAlarmClock().getTriggerTime() == time;
        });
    gives(
        "android/app/DownloadManager.java enqueue",
        "Manual",
        () -> {
          DownloadManager downloads = the(DownloadManager.class);
          long id =
              downloads.enqueue(
                  new DownloadManager.Request(Uri.parse("https://manual.invalid/a.pdf"))
                      .setTitle("Manual"));
          try (Cursor rows = downloads.query(new DownloadManager.Query().setFilterById(id))) {
            rows.moveToFirst();
            return rows.getString(rows.getColumnIndexOrThrow(DownloadManager.COLUMN_TITLE));
          }
        });
  }

  private void notifications() {
    NotificationManager manager = the(NotificationManager.class);
    gives(
        "android/app/NotificationManager.java getNotificationChannel",
        "News",
        () -> {
          manager.createNotificationChannel(new NotificationChannel("news", "News", 3));
          return manager.getNotificationChannel("news").getName();
        });
    gives(
        "android/app/NotificationManager.java getNotificationChannelGroups",
        "work",
        () -> {
          manager.createNotificationChannelGroup(new NotificationChannelGroup("work", "Work"));
          return manager.getNotificationChannelGroups().get(0).getId();
        });
    gives(
        "android/app/NotificationManager.java getActiveNotifications",
        7,
        () -> {
          manager.notify(
              7,
              new Notification.Builder(this, "news")
                  .setSmallIcon(android.R.drawable.ic_dialog_info)
                  .setStyle(new Notification.BigPictureStyle().bigPicture(picture()))
                  .build());
          SystemClock.sleep(500);
          return manager.getActiveNotifications()[0].getId();
        });
    holds(
        "android/app/NotificationManager.java getNotificationPolicy",
        () -> manager.getNotificationPolicy() != null);
    gives(
        "android/app/NotificationManager.java getCurrentInterruptionFilter",
        NotificationManager.INTERRUPTION_FILTER_ALL,
        manager::getCurrentInterruptionFilter);
  }

  private void shortcuts() {
    ShortcutManager manager = the(ShortcutManager.class);
    holds(
        "android/content/pm/ShortcutManager.java getMaxShortcutCountPerActivity",
        () -> manager.getMaxShortcutCountPerActivity() >= 5);
    holds(
        "android/content/pm/ShortcutManager.java getIconMaxWidth",
        () -> manager.getIconMaxWidth() > 0);
    gives(
        "android/content/pm/ShortcutManager.java getManifestShortcuts",
        "Everyday",
        () -> manager.getManifestShortcuts().get(0).getShortLabel().toString());
    gives(
        "android/content/pm/ShortcutManager.java pushDynamicShortcut",
        activity.getComponentName(),
        () -> {
          manager.pushDynamicShortcut(
              new ShortcutInfo.Builder(this, "new")
                  .setShortLabel("New")
                  .setIntent(new Intent(Intent.ACTION_VIEW))
                  .build());
          return manager.getDynamicShortcuts().get(0).getActivity();
        });
    gives(
        "android/content/pm/LauncherApps.java getActivityList",
        "Everyday",
        () ->
            the(LauncherApps.class)
                .getActivityList(getPackageName(), Process.myUserHandle())
                .get(0)
                .getLabel()
                .toString());
    gives(
        "android/content/pm/LauncherApps.java getProfiles",
        1,
        () -> the(LauncherApps.class).getProfiles().size());
    gives(
        "android/content/pm/LauncherApps.java hasShortcutHostPermission",
        false,
        () -> the(LauncherApps.class).hasShortcutHostPermission());
  }

  private void jobs() {
    JobScheduler jobs = the(JobScheduler.class);
    gives(
        "android/app/JobSchedulerImpl.java schedule",
        "tidy",
        () -> {
          Job.ran = new CompletableFuture<>();
          PersistableBundle extras = new PersistableBundle();
          extras.putString("task", "tidy");
          jobs.schedule(job(1).setExtras(extras).setOverrideDeadline(0).build());
          return await(Job.ran);
        });
    gives(
        "android/app/JobSchedulerImpl.java getPendingJob",
        600_000L,
        () -> {
          jobs.schedule(job(2).setMinimumLatency(600_000).build());
          return jobs.getPendingJob(2).getMinLatencyMillis();
        });
    gives(
        "android/app/JobSchedulerImpl.java enqueue",
        "upload",
        () -> {
          Job.ran = new CompletableFuture<>();
          jobs.enqueue(
              job(QUEUE).setOverrideDeadline(0).build(), new JobWorkItem(new Intent("upload")));
          return await(Job.ran);
        });
  }

  private JobInfo.Builder job(int id) {
    return new JobInfo.Builder(id, new ComponentName(this, Job.class));
  }

  private void accounts() {
    Account account = new Account("ada", getPackageName());
    holds(
        "android/accounts/AccountManager.java getAuthenticatorTypes",
        () ->
            Arrays.stream(the(AccountManager.class).getAuthenticatorTypes())
                .anyMatch(each -> each.type.equals(account.type)));
    gives(
        "android/accounts/AccountManager.java addAccountExplicitly",
        account,
        () -> {
          check(the(AccountManager.class).addAccountExplicitly(account, "word", null));
          return the(AccountManager.class).getAccountsByType(account.type)[0];
        });
    holds(
        "android/content/ContentResolver.java setSyncAutomatically",
        () -> {
          ContentResolver.setSyncAutomatically(account, "example.everyday.notes", true);
          return ContentResolver.getSyncAutomatically(account, "example.everyday.notes");
        });
    holds(
        "android/content/ContentResolver.java getMasterSyncAutomatically",
        ContentResolver::getMasterSyncAutomatically);
  }
}
