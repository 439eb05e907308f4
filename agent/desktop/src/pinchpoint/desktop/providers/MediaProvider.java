package pinchpoint.desktop.providers;

import android.app.PendingIntent;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.MatrixCursor;
import android.database.sqlite.SQLiteDatabase;
import android.graphics.BitmapFactory;
import android.net.Uri;
import android.os.Bundle;
import android.os.Environment;
import android.os.ParcelFileDescriptor;
import android.provider.MediaStore;
import android.provider.MediaStore.Files.FileColumns;
import java.io.File;
import java.io.FileNotFoundException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.process.AppClock;

/** The MediaStore: one table of the files in shared storage, made when it is first used. */
@SuppressWarnings("deprecation") // Apps still ask for thumbnails and playlists.
public final class MediaProvider extends StandInProvider {
  private static final String TABLE = "files";
  private static final Map<String, Integer> MEDIA_TYPES =
      Map.of(
          "image", FileColumns.MEDIA_TYPE_IMAGE,
          "audio", FileColumns.MEDIA_TYPE_AUDIO,
          "video", FileColumns.MEDIA_TYPE_VIDEO);

  private SQLiteDatabase database;

  private MediaProvider() {}

  public static void install(Context app) {
    new MediaProvider().install(app, "android", MediaStore.AUTHORITY);
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    if (uri.equals(MediaStore.getMediaScannerUri())) {
      return new MatrixCursor(new String[] {MediaStore.MEDIA_SCANNER_VOLUME});
    }
    Cursor rows = database().query(TABLE, columns, within(uri, where), values, null, null, order);
    if (DatabaseUtils.queryNumEntries(database(), TABLE) == 0) {
      Marks.refused(Rule.NO_CONTENT.at(MediaStore.AUTHORITY));
    }
    rows.setNotificationUri(resolver(), uri);
    return rows;
  }

  @Override
  public String getType(Uri uri) {
    return valueOf(uri, FileColumns.MIME_TYPE);
  }

  @Override
  public Uri insert(Uri uri, ContentValues given) {
    ContentValues row = given == null ? new ContentValues() : new ContentValues(given);
    if (!row.containsKey(FileColumns.DATA)) {
      long count = DatabaseUtils.queryNumEntries(database(), TABLE);
      String name = Objects.toString(row.get(FileColumns.DISPLAY_NAME), "media" + count);
      String folder = Objects.toString(row.get(FileColumns.RELATIVE_PATH), "Download");
      File file = new File(Environment.getExternalStoragePublicDirectory(folder), name);
      row.put(FileColumns.DATA, file.getPath());
    }
    ContentValues whole = describe(new File(row.getAsString(FileColumns.DATA)));
    whole.putAll(row);
    if (collectionOf(uri) != null) {
      whole.put(FileColumns.MEDIA_TYPE, collectionOf(uri));
    }
    Uri inserted = ContentUris.withAppendedId(uri, database().insert(TABLE, null, whole));
    resolver().notifyChange(inserted, null);
    return inserted;
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    return database().delete(TABLE, within(uri, where), values);
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    return row.isEmpty() ? 0 : database().update(TABLE, row, within(uri, where), values);
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    String path = valueOf(uri, FileColumns.DATA);
    if (path == null) {
      throw new FileNotFoundException("No item at " + uri);
    }
    return ParcelFileDescriptor.open(new File(path), ParcelFileDescriptor.parseMode(mode));
  }

  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Bundle answer = new Bundle();
    switch (method) {
      case "get_version" -> answer.putString(Intent.EXTRA_TEXT, "1");
      case "scan_file" -> answer.putParcelable(Intent.EXTRA_STREAM, scanFile(argument, extras));
      case "get_generation" ->
          answer.putLong(
              Intent.EXTRA_INDEX,
              DatabaseUtils.longForQuery(database(), "SELECT total_changes()", null));
      // Consent is asked for by another app, and so is refused.
      case "create_delete_request",
          "create_favorite_request",
          "create_trash_request",
          "create_write_request" ->
          answer.putParcelable(
              "result",
              PendingIntent.getActivity(
                  getContext(), 0, new Intent(method), PendingIntent.FLAG_IMMUTABLE));
      default -> {
        return super.call(method, argument, extras);
      }
    }
    return answer;
  }

  /** Android 10 names the file in the extras. Null if there is no such file. */
  private Uri scanFile(String path, Bundle extras) {
    File file =
        new File(path != null ? path : extras.<Uri>getParcelable(Intent.EXTRA_STREAM).getPath());
    Uri files = MediaStore.Files.getContentUri("external");
    String[] same = {file.getPath()};
    try (Cursor known = query(files, new String[] {"_id"}, FileColumns.DATA + " = ?", same, null)) {
      if (known.moveToFirst()) {
        return ContentUris.withAppendedId(files, known.getLong(0));
      }
    }
    return file.isFile() ? insert(files, describe(file)) : null;
  }

  private ContentResolver resolver() {
    return getContext().getContentResolver();
  }

  private String valueOf(Uri uri, String column) {
    try (Cursor row = query(uri, new String[] {column}, null, null, null)) {
      return row.moveToFirst() ? row.getString(0) : null;
    }
  }

  /** Narrows a selection to the collection or the item that the URI names. */
  private static String within(Uri uri, String where) {
    String last = String.valueOf(uri.getLastPathSegment());
    String scope;
    if (last.matches("\\d+")) {
      scope = "_id = " + last;
    } else if (collectionOf(uri) == null) {
      scope = "1";
    } else {
      // Thumbnails, albums, artists and playlists are not kept.
      scope = last.equals("media") ? "media_type = " + collectionOf(uri) : "0";
    }
    return DatabaseUtils.concatenateWhere(scope, where);
  }

  private static Integer collectionOf(Uri uri) {
    List<String> path = uri.getPathSegments();
    return path.size() < 2 ? null : MEDIA_TYPES.get(path.get(1).replace("images", "image"));
  }

  private synchronized SQLiteDatabase database() {
    if (database == null) {
      database = SQLiteDatabase.create(null);
      // With numeric affinity a number equals the text that a selection's argument is.
      String columns =
          columns().stream()
              .map(name -> '"' + name + "\" NUMERIC")
              .collect(Collectors.joining(","));
      database.execSQL("CREATE TABLE " + TABLE + " (_id INTEGER PRIMARY KEY, " + columns + ")");
      scan(Environment.getExternalStorageDirectory());
    }
    return database;
  }

  private void scan(File folder) {
    File[] files = Objects.requireNonNullElse(folder.listFiles(), new File[0]);
    Arrays.sort(files);
    for (File file : files) {
      if (file.isFile()) {
        database.insert(TABLE, null, describe(file));
      } else if (!file.getName().equals("Android")) {
        scan(file);
      }
    }
  }

  private static Set<String> columns() {
    Set<String> names = new TreeSet<>();
    for (Class<?> contract : contractsIn(MediaStore.class).toList()) {
      for (Field constant : contract.getFields()) {
        if (constant.getType() == String.class && Modifier.isStatic(constant.getModifiers())) {
          names.add(
              String.valueOf(ReflectionHelpers.<Object>getStaticField(constant))
                  .toLowerCase(Locale.ROOT));
        }
      }
    }
    names.removeIf(name -> !name.matches("\\w+") || name.equals("_id"));
    return names;
  }

  private static Stream<Class<?>> contractsIn(Class<?> outer) {
    return Arrays.stream(outer.getDeclaredClasses())
        .flatMap(each -> Stream.concat(Stream.of(each), contractsIn(each)));
  }

  private static ContentValues describe(File file) {
    String type =
        Objects.requireNonNullElse(
            URLConnection.guessContentTypeFromName(file.getName()), "application/octet-stream");
    String folder = String.valueOf(file.getParent());
    long now = AppClock.currentTimeMillis();
    ContentValues row = new ContentValues();
    row.put(FileColumns.DATA, file.getPath());
    row.put(FileColumns.DISPLAY_NAME, file.getName());
    row.put(FileColumns.TITLE, file.getName().replaceFirst("\\.\\w+$", ""));
    row.put(FileColumns.SIZE, file.length());
    row.put(FileColumns.MIME_TYPE, type);
    row.put(FileColumns.MEDIA_TYPE, MEDIA_TYPES.getOrDefault(type.split("/")[0], 0));
    row.put(FileColumns.BUCKET_ID, folder.toLowerCase(Locale.ROOT).hashCode());
    row.put(FileColumns.BUCKET_DISPLAY_NAME, new File(folder).getName());
    row.put(FileColumns.DATE_ADDED, now / 1000);
    row.put(FileColumns.DATE_MODIFIED, now / 1000);
    row.put(FileColumns.DATE_TAKEN, now);
    if (type.startsWith("image/") && file.length() > 0) {
      BitmapFactory.Options size = new BitmapFactory.Options();
      size.inJustDecodeBounds = true;
      BitmapFactory.decodeFile(file.getPath(), size);
      row.put(FileColumns.WIDTH, size.outWidth);
      row.put(FileColumns.HEIGHT, size.outHeight);
      row.put(FileColumns.ORIENTATION, 0);
    } else if (type.startsWith("audio/")) {
      row.put(MediaStore.Audio.AudioColumns.IS_MUSIC, 1);
      row.put(FileColumns.ARTIST, MediaStore.UNKNOWN_STRING);
      row.put(FileColumns.ALBUM, MediaStore.UNKNOWN_STRING);
    }
    return row;
  }
}
