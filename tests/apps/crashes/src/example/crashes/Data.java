package example.crashes;

import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.ContentObserver;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.net.Uri;

/** Files, databases and providers. */
@SuppressWarnings("deprecation")
final class Data extends Subject {
  private static final Uri ABSENT = Uri.parse("content://org.absent/items");

  Data(Main app) {
    super(app);
    crash(
        "Separator",
        "IllegalArgumentException: path separator",
        "ContextImpl.java makeFilename",
        () -> app.openFileOutput("a/b", 0));
    crash(
        "World readable",
        "SecurityException: MODE_WORLD_READABLE",
        "ContextImpl.java checkMode",
        () -> app.getSharedPreferences("open", Context.MODE_WORLD_READABLE));
    crash(
        "Preference type",
        "ClassCastException",
        "SharedPreferencesImpl.java getInt",
        () -> {
          app.getPreferences(0).edit().putString("size", "9").apply();
          app.getPreferences(0).getInt("size", 0);
        });
    crash(
        "Closed database",
        "IllegalStateException: already-closed",
        "SQLiteClosable.java acquireReference",
        () -> {
          SQLiteDatabase database = SQLiteDatabase.create(null);
          database.close();
          database.execSQL("CREATE TABLE a (b)");
        });
    crash(
        "Before first",
        "CursorIndexOutOfBoundsException",
        "AbstractCursor.java checkPosition",
        () -> select("SELECT 1").getInt(0));
    crash(
        "No column",
        "IllegalArgumentException: does not exist",
        "AbstractCursor.java getColumnIndexOrThrow",
        () -> select("SELECT 1").getColumnIndexOrThrow("absent"));
    crash(
        "Many arguments",
        "IllegalArgumentException: Too many bind",
        "SQLiteProgram.java SQLiteProgram",
        () -> SQLiteDatabase.create(null).execSQL("CREATE TABLE a (b)", new Object[] {1}));
    crash(
        "No transaction",
        "IllegalStateException: no current transaction",
        "SQLiteSession.java throwIfNoTransaction",
        () -> SQLiteDatabase.create(null).endTransaction());
    crash(
        "Unknown provider",
        "IllegalArgumentException: Unknown URL",
        "ContentResolver.java insert",
        () -> app.getContentResolver().insert(ABSENT, new ContentValues()));
    crash(
        "Unknown observed",
        "SecurityException: Failed to find provider",
        "ContentService.java registerContentObserver",
        () ->
            app.getContentResolver()
                .registerContentObserver(ABSENT, false, new ContentObserver(null) {}));
    crash(
        "No grant",
        "SecurityException: No persistable",
        "UriGrantsManagerService.java takePersistableUriPermission",
        () ->
            app.getContentResolver()
                .takePersistableUriPermission(ABSENT, Intent.FLAG_GRANT_READ_URI_PERMISSION));
    crash(
        "Opaque URI",
        "UnsupportedOperationException: hierarchical",
        "Uri.java getQueryParameter",
        () -> Uri.parse("mailto:a@example.org").getQueryParameter("subject"));
  }

  private static Cursor select(String query) {
    return SQLiteDatabase.create(null).rawQuery(query, null);
  }
}
