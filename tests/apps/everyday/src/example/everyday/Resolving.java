package example.everyday;

import android.app.Activity;
import android.content.AsyncQueryHandler;
import android.content.ContentProvider;
import android.content.ContentProviderClient;
import android.content.ContentProviderOperation;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.SharedPreferences;
import android.database.ContentObserver;
import android.database.Cursor;
import android.database.CursorWrapper;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.ResultReceiver;
import java.io.File;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** The way from an app to a provider, and the helpers that work on other threads. */
@SuppressWarnings("deprecation")
final class Resolving extends Subject {
  Resolving(Activity activity) {
    super(activity);
  }

  public static class Notes extends ContentProvider {
    @Override
    public boolean onCreate() {
      return true;
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
      MatrixCursor rows = new MatrixCursor(new String[] {"on_main", "caller"});
      rows.addRow(new Object[] {Looper.getMainLooper().isCurrentThread(), getCallingPackage()});
      return rows;
    }

    @Override
    public String getType(Uri uri) {
      throw new UnsupportedOperationException("Not yet implemented");
    }

    @Override
    public Uri insert(Uri uri, ContentValues row) {
      return ContentUris.withAppendedId(uri, 1);
    }

    @Override
    public int delete(Uri uri, String where, String[] values) {
      return 2;
    }

    @Override
    public int update(Uri uri, ContentValues row, String where, String[] values) {
      return 0;
    }
  }

  private static final String SOURCE = "android/content/ContentResolver.java ";
  private static final Uri NOTES = Uri.parse("content://example.everyday.notes/notes");

  @Override
  void declare() {
    ContentResolver resolver = getContentResolver();
    gives(SOURCE + "getType", null, () -> resolver.getType(NOTES));
    gives(
        SOURCE + "notifyChange",
        ContentUris.withAppendedId(NOTES, 4),
        () -> {
          CompletableFuture<Uri> changed = new CompletableFuture<>();
          resolver.registerContentObserver(
              NOTES,
              true,
              new ContentObserver(null) {
                @Override
                public void onChange(boolean own, Uri uri) {
                  changed.complete(uri);
                }
              });
          resolver.notifyChange(ContentUris.withAppendedId(NOTES, 4), null);
          return await(changed);
        });
    gives(
        SOURCE + "applyBatch",
        2,
        () ->
            resolver
                .applyBatch(
                    NOTES.getAuthority(),
                    new ArrayList<>(
                        Collections.singleton(ContentProviderOperation.newDelete(NOTES).build())))[
                0]
                .count);
    holds(
        SOURCE + "acquireContentProviderClient",
        () -> {
          try (ContentProviderClient client = resolver.acquireContentProviderClient(NOTES)) {
            return client.getLocalContentProvider() instanceof Notes;
          }
        });
    holds(
        SOURCE + "openTypedAssetFileDescriptor",
        () -> {
          Uri file = Uri.fromFile(write(new File(getCacheDir(), "typed.jpg"), jpeg()));
          try (InputStream bytes =
              resolver.openAssetFileDescriptor(file, "r").createInputStream()) {
            return bytes.read() == 0xff;
          }
        });
    gives(
        "android/content/ContentProvider.java getCallingPackage",
        getPackageName(),
        () -> {
          try (Cursor rows = resolver.query(NOTES, null, null, null, null)) {
            rows.moveToFirst();
            return rows.getString(1);
          }
        });
    gives(
        "android/content/AsyncQueryHandler.java startQuery",
        "false",
        () -> await(onMain(this::queryInBackground)));
    gives(
        "android/content/CursorLoader.java loadInBackground",
        1,
        () -> {
          CompletableFuture<Integer> count = new CompletableFuture<>();
          onMain(
              () -> {
                android.content.Loader<Cursor> loader =
                    new android.content.CursorLoader(this, NOTES, null, null, null, null);
                loader.registerListener(0, (source, rows) -> count.complete(rows.getCount()));
                loader.startLoading();
                return loader;
              });
          return await(count);
        });
    holds(
        "android/database/CursorWrapper.java getWrappedCursor",
        () -> {
          Cursor rows = new MatrixCursor(new String[] {"a"});
          return new CursorWrapper(rows).getWrappedCursor() == rows;
        });
    holds(
        "android/os/ResultReceiver.java send",
        () -> {
          CompletableFuture<Boolean> onMain = new CompletableFuture<>();
          new ResultReceiver(new Handler(getMainLooper())) {
            @Override
            protected void onReceiveResult(int code, Bundle data) {
              onMain.complete(getMainLooper().isCurrentThread());
            }
          }.send(0, null);
          return await(onMain);
        });
    gives(
        "android/os/AsyncTask.java execute",
        false,
        () -> {
          FutureTask<Boolean> onMain = new FutureTask<>(getMainLooper()::isCurrentThread);
          android.os.AsyncTask.execute(onMain);
          return await(onMain);
        });
    gives(
        "android/app/SharedPreferencesImpl.java apply",
        "size",
        () -> {
          CompletableFuture<String> changed = new CompletableFuture<>();
          SharedPreferences saved = getSharedPreferences("saved", MODE_PRIVATE);
          SharedPreferences.OnSharedPreferenceChangeListener listener =
              (all, key) -> changed.complete(key);
          saved.registerOnSharedPreferenceChangeListener(listener);
          saved.edit().putInt("size", 1).apply();
          String key = await(changed);
          saved.unregisterOnSharedPreferenceChangeListener(listener);
          return key;
        });
  }

  private Future<String> queryInBackground() {
    CompletableFuture<String> onMain = new CompletableFuture<>();
    new AsyncQueryHandler(getContentResolver()) {
      @Override
      protected void onQueryComplete(int token, Object cookie, Cursor rows) {
        rows.moveToFirst();
        onMain.complete(rows.getString(0));
      }
    }.startQuery(0, null, NOTES, null, null, null, null);
    return onMain;
  }
}
