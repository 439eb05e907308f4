package example.everyday;

import android.app.Activity;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.RecoverableSecurityException;
import android.app.job.JobInfo;
import android.app.job.JobScheduler;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.Intent;
import android.content.pm.ShortcutManager;
import android.net.Uri;
import android.os.SystemClock;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import android.provider.MediaStore.Images;
import android.telecom.Call;
import java.io.File;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** What a phone's providers and services refuse, drop or hold back. */
@SuppressWarnings("deprecation")
final class Refusals extends Subject {
  Refusals(Activity activity) {
    super(activity);
  }

  private static final Uri IMAGES = Images.Media.EXTERNAL_CONTENT_URI;
  private static final String MEDIA = "MediaProvider/MediaProvider.java ";
  private static final String NOTICES = "com/android/server/notification/";

  private final ContentResolver resolver = getContentResolver();

  @Override
  void declare() {
    providers();
    services();
  }

  private void providers() {
    refuses(
        MEDIA + "ensureFileColumns, folder",
        IllegalArgumentException.class,
        () -> resolver.insert(IMAGES, row("relative_path", "Music/")));
    refuses(
        MEDIA + "ensureFileColumns, type",
        IllegalArgumentException.class,
        () -> resolver.insert(IMAGES, row("mime_type", "video/mp4")));
    refuses(
        MEDIA + "queryInternal",
        IllegalArgumentException.class,
        () -> resolver.query(IMAGES, null, null, null, "_id LIMIT 1"));
    refuses(
        MEDIA + "getQueryBuilderInternal",
        IllegalArgumentException.class,
        () -> first(IMAGES, "colour", null));
    refuses(
        "a photo of another app",
        RecoverableSecurityException.class,
        () ->
            resolver.delete(Uri.withAppendedPath(IMAGES, first(IMAGES, "_id", null)), null, null));
    gives(
        "documents of other apps",
        null,
        () ->
            first(
                MediaStore.Files.getContentUri("external"),
                "_id",
                "mime_type = 'application/pdf'"));
    gives(
        "a photo of its own",
        false,
        () -> {
          Uri own = resolver.insert(IMAGES, row("_display_name", "own.jpg"));
          resolver.update(own, row("_display_name", "renamed.jpg"), null, null);
          File file = new File(first(own, "_data", null));
          check(file.exists() && file.getName().equals("renamed.jpg"));
          resolver.delete(own, null, null);
          return file.exists();
        });
    refuses(
        "CalendarProvider/CalendarProvider2.java validateEventData",
        IllegalArgumentException.class,
        () ->
            resolver.insert(
                CalendarContract.Events.CONTENT_URI,
                row("calendar_id", 1, "dtstart", 0, "dtend", 1)));
    refuses(
        "ContactsProvider/ContactsProvider2.java insertData",
        IllegalArgumentException.class,
        () -> resolver.insert(ContactsContract.Data.CONTENT_URI, row("raw_contact_id", 1)));
    refuses(
        "an observer of no provider",
        SecurityException.class,
        () -> resolver.notifyChange(Uri.parse("content://example.absent"), null));
    refuses(
        "a URI that was not picked",
        SecurityException.class,
        () -> resolver.takePersistableUriPermission(IMAGES, Intent.FLAG_GRANT_READ_URI_PERMISSION));
  }

  private void services() {
    NotificationManager notices = the(NotificationManager.class);
    refuses(
        NOTICES + "PreferencesHelper.java createNotificationChannel",
        IllegalArgumentException.class,
        () -> notices.createNotificationChannel(new NotificationChannel("a", "", 3)));
    gives(
        "a notification with no channel",
        0,
        () -> {
          notices.notify(
              1,
              new Notification.Builder(this, "absent")
                  .setSmallIcon(android.R.drawable.ic_dialog_info)
                  .build());
          return notices.getActiveNotifications().length;
        });
    refuses(
        "a declared shortcut",
        IllegalArgumentException.class,
        () -> the(ShortcutManager.class).disableShortcuts(Collections.singletonList("declared")));
    holds(
        "a job before its time",
        () -> {
          long start = SystemClock.elapsedRealtime();
          await(schedule(job().setMinimumLatency(3000)));
          return SystemClock.elapsedRealtime() - start >= 3000;
        });
    refuses(
        "a job without its network",
        TimeoutException.class,
        () -> await(schedule(job().setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY))));
    call(
        "a job at its deadline",
        () -> await(schedule(job().setRequiresDeviceIdle(true).setOverrideDeadline(2000))));
    holds(
        "a job until its content changes",
        () -> {
          Future<String> ran =
              schedule(
                  job()
                      .addTriggerContentUri(new JobInfo.TriggerContentUri(IMAGES, 1))
                      .setTriggerContentUpdateDelay(500));
          SystemClock.sleep(2000);
          check(!ran.isDone());
          resolver.insert(IMAGES, null);
          await(ran);
          return true;
        });
  }

  private JobInfo.Builder job() {
    return new JobInfo.Builder(1, new ComponentName(this, Work.Job.class));
  }

  private Future<String> schedule(JobInfo.Builder job) {
    Work.Job.ran = new CompletableFuture<>();
    the(JobScheduler.class).schedule(job.build());
    return Work.Job.ran;
  }

  private void refuses(String source, Class<?> expected, Call call) {
    call(
        source,
        () -> {
          Class<?> thrown = null;
          try {
            call.run();
          } catch (Exception refusal) {
            thrown = refusal.getClass();
          }
          same(expected, thrown);
        });
  }
}
