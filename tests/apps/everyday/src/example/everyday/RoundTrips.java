package example.everyday;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.app.Activity;
import android.app.DownloadManager;
import android.app.PendingIntent;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.ContentValues;
import android.database.Cursor;
import android.media.ExifInterface;
import android.media.MediaDescription;
import android.media.session.MediaSession;
import android.net.Uri;
import android.os.Bundle;
import android.os.Handler;
import android.provider.CalendarContract;
import android.provider.MediaStore;
import android.system.Os;
import android.text.SpannableString;
import android.text.Spanned;
import android.text.style.StyleSpan;
import android.webkit.WebView;
import java.io.File;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.microedition.khronos.egl.EGL10;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.egl.EGLContext;
import javax.microedition.khronos.egl.EGLDisplay;

/** Calls that go to a service and come back into the app, or into a file. */
@SuppressWarnings("deprecation")
final class RoundTrips extends Subject {
  RoundTrips(Activity activity) {
    super(activity);
  }

  @Override
  void declare() {
    gives(
        "copied text, with its styles and none of the app's own spans",
        1,
        () -> {
          SpannableString text = new SpannableString("bold");
          text.setSpan(new StyleSpan(1), 0, 4, 0);
          text.setSpan(new Object(), 0, 4, 0);
          the(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText(null, text));
          Spanned pasted =
              (Spanned) the(ClipboardManager.class).getPrimaryClip().getItemAt(0).getText();
          return pasted.getSpans(0, 4, Object.class).length;
        });
    gives(
        "the largest texture, as image croppers ask for it",
        true,
        () -> {
          EGL10 egl = (EGL10) EGLContext.getEGL();
          EGLDisplay display = egl.eglGetDisplay(EGL10.EGL_DEFAULT_DISPLAY);
          int[] count = new int[1];
          int[] width = new int[1];
          egl.eglInitialize(display, new int[2]);
          egl.eglGetConfigs(display, null, 0, count);
          EGLConfig[] configs = new EGLConfig[count[0]];
          egl.eglGetConfigs(display, configs, configs.length, count);
          egl.eglGetConfigAttrib(display, configs[0], EGL10.EGL_MAX_PBUFFER_WIDTH, width);
          return egl.eglTerminate(display) && width[0] >= 4096;
        });
    gives(
        "a token from the authenticator",
        "mail of ada",
        () -> {
          AccountManager accounts = the(AccountManager.class);
          Account ada = new Account("ada", getPackageName());
          CompletableFuture<Account[]> told = new CompletableFuture<>();
          accounts.addOnAccountsUpdatedListener(told::complete, null, false);
          accounts.addAccountExplicitly(ada, null, null);
          same(ada, await(told)[0]);
          accounts.blockingGetAuthToken(ada, "mail", false);
          return accounts.peekAuthToken(ada, "mail");
        });
    gives(
        "a command for a media session",
        5L,
        () -> {
          CompletableFuture<Long> sought = new CompletableFuture<>();
          MediaSession session = new MediaSession(this, "player");
          session.setCallback(
              new MediaSession.Callback() {
                @Override
                public void onSeekTo(long position) {
                  sought.complete(position);
                }
              },
              new Handler(getMainLooper()));
          session.setQueue(
              Collections.singletonList(
                  new MediaSession.QueueItem(new MediaDescription.Builder().build(), 1)));
          check(session.getController().getPlaybackInfo() != null);
          session.getController().getTransportControls().seekTo(5);
          return await(sought);
        });
    gives(
        "the way back through pages",
        "https://a.invalid/",
        () ->
            onMain(
                () -> {
                  WebView page = new WebView(this);
                  page.loadUrl("https://a.invalid/");
                  page.loadUrl("https://b.invalid/");
                  Bundle state = new Bundle();
                  page.saveState(state);
                  WebView next = new WebView(this);
                  next.restoreState(state);
                  next.goBack();
                  return next.getUrl();
                }));
    gives(
        "a photo's tags by its descriptor",
        "Ada",
        () -> {
          File photo = write(new File(getCacheDir(), "photo.jpg"), jpeg());
          try (RandomAccessFile file = new RandomAccessFile(photo, "rw")) {
            same(photo.length(), Os.fstat(file.getFD()).st_size);
            ExifInterface tags = new ExifInterface(file.getFD());
            tags.setAttribute(ExifInterface.TAG_ARTIST, "Ada");
            tags.saveAttributes();
          }
          return new ExifInterface(photo).getAttribute(ExifInterface.TAG_ARTIST);
        });
    gives(
        "a photo that the user lets it trash",
        null,
        () -> {
          Uri all = MediaStore.Images.Media.EXTERNAL_CONTENT_URI;
          String id = first(all, "_id", null);
          PendingIntent request =
              MediaStore.createTrashRequest(
                  getContentResolver(), Collections.singleton(Uri.withAppendedPath(all, id)), true);
          await(onMain(() -> ((Main) activity).ask(request)));
          return first(all, "_id", "_id = " + id);
        });
    gives(
        "a download with no network",
        DownloadManager.STATUS_PAUSED,
        () -> {
          DownloadManager downloads = the(DownloadManager.class);
          downloads.enqueue(
              new DownloadManager.Request(Uri.parse("https://a.invalid/a"))
                  .addRequestHeader("a", "b")
                  .setDestinationInExternalPublicDir("Download", "a"));
          try (Cursor rows = downloads.query(new DownloadManager.Query())) {
            rows.moveToFirst();
            rows.getString(rows.getColumnIndexOrThrow(DownloadManager.COLUMN_LOCAL_URI));
            return rows.getInt(rows.getColumnIndexOrThrow(DownloadManager.COLUMN_STATUS));
          }
        });
    gives(
        "the second Tuesday of each month, as days of 2020",
        "[14, 42, 70]",
        () -> {
          long day = 86_400_000;
          ContentValues event =
              row(
                  "calendar_id",
                  1,
                  "dtstart",
                  1_578_960_000_000L,
                  "duration",
                  "P60S",
                  "eventTimezone",
                  "UTC",
                  "rrule",
                  "FREQ=MONTHLY;BYDAY=2TU;COUNT=3");
          getContentResolver().insert(CalendarContract.Events.CONTENT_URI, event);
          List<Long> days = new ArrayList<>();
          try (Cursor rows =
              CalendarContract.Instances.query(
                  getContentResolver(), new String[] {"begin"}, 0, 1_600_000_000_000L)) {
            while (rows.moveToNext()) {
              days.add(1 + (rows.getLong(0) - 1_577_836_800_000L) / day);
            }
          }
          return days.toString();
        });
  }
}
