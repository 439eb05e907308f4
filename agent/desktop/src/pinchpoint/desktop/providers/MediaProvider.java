package pinchpoint.desktop.providers;

import android.app.PendingIntent;
import android.app.RecoverableSecurityException;
import android.app.RemoteAction;
import android.content.ClipData;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Intent;
import android.content.res.AssetFileDescriptor;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.graphics.drawable.Icon;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import android.provider.DocumentsContract;
import android.provider.MediaStore;
import android.text.TextUtils;
import android.webkit.MimeTypeMap;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.phone.Samples;
import pinchpoint.desktop.phone.SoundTags;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.TargetSdk;
import pinchpoint.desktop.process.AppClock;

/** The MediaStore, with scoped storage's rules on whose files an app may see and change. */
final class MediaProvider extends TableProvider {
  /** Where a collection's files may be. The first folder is the default. */
  private record Collection(String defaultType, String listType, String... folders) {}

  private static final List<Collection> BY_MEDIA_TYPE =
      List.of(
          new Collection("application/octet-stream", "download", "Download", "Documents"),
          new Collection("image/jpeg", "image", "Pictures", "DCIM"),
          new Collection(
              "audio/mpeg",
              "audio",
              "Music",
              "Alarms",
              "Audiobooks",
              "Notifications",
              "Podcasts",
              "Recordings",
              "Ringtones"),
          new Collection("video/mp4", "video", "Movies", "DCIM", "Pictures"),
          new Collection("audio/mpegurl", "playlist", "Music", "Movies"));
  private static final Pattern LIMIT = Pattern.compile("(?i)\\sLIMIT\\s");

  private final MediaScanner scanner = new MediaScanner(this);

  /** The files that the user has let the app change. */
  private final Set<Long> allowed = new HashSet<>();

  private int requests;

  @Override
  void create() {
    MediaSchema.create(this);
    Samples.writeTones().forEach(scanner::scan);
  }

  @Override
  void checkAccess(Uri uri, boolean writing) {
    database();
    scanner.catchUp();
    if (!ApiLevel.isAtLeast(29)
        && !Picker.isGranted(uri)
        && !uri.getPathSegments().contains("internal")
        && !holds("WRITE_EXTERNAL_STORAGE")) {
      require(writing ? "WRITE_EXTERNAL_STORAGE" : "READ_EXTERNAL_STORAGE", uri);
    }
  }

  @Override
  Rows rowsAt(Uri uri) {
    Rows rows = MediaSchema.rowsAt(uri);
    if (!ApiLevel.isAtLeast(29) || Picker.isGranted(uri) || holds("MANAGE_EXTERNAL_STORAGE")) {
      return rows;
    }
    if (!"files".equals(rows.table())) {
      return rows.table() != null || mayRead("AUDIO") ? rows : rows.and("0");
    }
    boolean seesAll = !TargetSdk.hasRulesOf(30) && mayRead("IMAGES");
    return seesAll
        ? rows
        : rows.and(
            ownedByApp()
                + " OR volume_name = 'internal' OR media_type IN (%s, %s, %s)"
                    .formatted(
                        mayRead("IMAGES") ? "1" : "-1",
                        mayRead("AUDIO") ? "2, 4" : "-1",
                        mayRead("VIDEO") ? "3" : "-1"));
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    Bundle query = new Bundle();
    query.putString(ContentResolver.QUERY_ARG_SQL_SELECTION, where);
    query.putStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS, values);
    query.putString(ContentResolver.QUERY_ARG_SQL_SORT_ORDER, order);
    return query(uri, columns, query, null);
  }

  @Override
  public synchronized Cursor query(
      Uri uri, String[] columns, Bundle given, CancellationSignal signal) {
    if (MediaSchema.shapeOf(uri).equals("media_scanner")) {
      MatrixCursor idle = new MatrixCursor(new String[] {MediaStore.MEDIA_SCANNER_VOLUME});
      idle.newRow();
      return idle;
    }
    checkAccess(uri, false);
    Bundle query = given == null ? Bundle.EMPTY : given;
    Rows rows = rowsAt(uri);
    if ("files".equals(rows.table()) && !MediaSchema.shapeOf(uri).endsWith("#")) {
      int pending =
          uri.getBooleanQueryParameter("includePending", false)
              ? MediaStore.MATCH_INCLUDE
              : query.getInt(MediaStore.QUERY_ARG_MATCH_PENDING);
      rows =
          rows.and(matching("is_pending", pending))
              .and(matching("is_trashed", query.getInt(MediaStore.QUERY_ARG_MATCH_TRASHED)))
              .and(
                  matching(
                      "is_favorite",
                      query.getInt(MediaStore.QUERY_ARG_MATCH_FAVORITE, MediaStore.MATCH_INCLUDE)));
    }
    rows = rows.and(query.getString(ContentResolver.QUERY_ARG_SQL_SELECTION));
    String[] groups = query.getStringArray(ContentResolver.QUERY_ARG_GROUP_COLUMNS);
    String group =
        groups != null
            ? String.join(",", groups)
            : query.getString(ContentResolver.QUERY_ARG_SQL_GROUP_BY);
    if (group != null) {
      rows = new Rows(rows.view(), rows.table(), rows.and("1").where() + " GROUP BY " + group);
    }
    String order =
        query.containsKey(ContentResolver.QUERY_ARG_SORT_COLUMNS)
            ? ContentResolver.createSqlSortClause(query)
            : query.getString(ContentResolver.QUERY_ARG_SQL_SORT_ORDER);
    if (order != null && TargetSdk.hasRulesOf(30) && LIMIT.matcher(order).find()) {
      throw new IllegalArgumentException("Invalid token LIMIT");
    }
    String limit =
        query.containsKey(ContentResolver.QUERY_ARG_LIMIT)
            ? query.getInt(ContentResolver.QUERY_ARG_OFFSET)
                + ","
                + query.getInt(ContentResolver.QUERY_ARG_LIMIT)
            : query.getString(ContentResolver.QUERY_ARG_SQL_LIMIT, limitOf(uri));
    return select(
        uri,
        rows,
        columns,
        query.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS),
        order,
        limit);
  }

  @Override
  public synchronized String getType(Uri uri) {
    String shape = MediaSchema.shapeOf(uri);
    if (shape.matches(".*(thumbnails?|albumart).*")) {
      return "image/jpeg";
    }
    return shape.endsWith("#")
        ? columnAt(uri, "mime_type")
        : "vnd.android.cursor.dir/" + BY_MEDIA_TYPE.get(MediaSchema.mediaTypeAt(uri)).listType;
  }

  @Override
  long add(Uri uri, Rows into, ContentValues given) {
    if (into.table().equals("members")) {
      given.put("playlist_id", uri.getPathSegments().get(3));
    }
    if (!into.table().equals("files")) {
      return super.add(uri, into, given);
    }
    if (given.containsKey("name") && !given.containsKey("_display_name")) {
      given.put("_display_name", given.getAsString("name") + ".m3u");
    }
    String path = given.getAsString("_data");
    String name = path != null ? path : given.getAsString("_display_name");
    String type = typeFor(uri, given.getAsString("mime_type"), name);
    File file =
        path != null
            ? Storage.canonical(path)
            : newFile(uri, given.getAsString("relative_path"), type, name);
    String known = valueOf("SELECT _id FROM files WHERE _data = ?", file.getPath());
    long now = AppClock.currentTimeMillis() / 1000;
    ContentValues row =
        row(
            "date_added",
            now,
            "date_modified",
            now,
            "owner_package_name",
            app().getPackageName(),
            "generation_added",
            scanner.nextGeneration(),
            "generation_modified",
            scanner.generation());
    row.putAll(MediaScanner.placeOf(file, type));
    words("_id _data _display_name mime_type relative_path").forEach(given::remove);
    row.putAll(given);
    if (known != null) {
      put("files", Long.parseLong(known), row);
    }
    scanner.expectChange();
    return known != null ? Long.parseLong(known) : super.add(uri, into, row);
  }

  @Override
  void change(Uri uri, String table, long id, ContentValues row) {
    if (table.equals("files")) {
      checkMayWrite(uri, id);
      row.put("generation_modified", scanner.nextGeneration());
      if (!row.containsKey("_data")) {
        moveIfAsked(id, row);
      }
      scanner.expectChange();
    }
    put(table, id, row);
  }

  @Override
  void remove(Uri uri, String table, long id) {
    if (table.equals("files")) {
      checkMayWrite(uri, id);
      new File(valueOf("SELECT _data FROM files WHERE _id = " + id)).delete();
      scanner.nextGeneration();
    }
    super.remove(uri, table, id);
  }

  /** From level 29, another app's files are out of reach unless the URI names one of them. */
  @Override
  Rows writable(Uri uri) {
    Rows rows = super.writable(uri);
    boolean isScoped =
        rows.table().equals("files") && !mayWriteAll() && !MediaSchema.shapeOf(uri).endsWith("#");
    return isScoped ? rows.and(ownedByApp()) : rows;
  }

  @Override
  public synchronized ParcelFileDescriptor openFile(Uri uri, String mode)
      throws FileNotFoundException {
    checkAccess(uri, false);
    File file = fileAt(uri);
    if (MediaSchema.shapeOf(uri).matches("audio/(albums|albumart)/#|.*/albumart")) {
      return serve(coverOf(file));
    }
    if (mode.contains("w")) {
      checkMayWrite(uri, ContentUris.parseId(uri));
      file.getParentFile().mkdirs();
      scanner.expectChange();
    }
    return ParcelFileDescriptor.open(file, ParcelFileDescriptor.parseMode(mode));
  }

  /** Whoever asks for a thumbnail scales it, so an image is its own. */
  @Override
  public synchronized AssetFileDescriptor openTypedAssetFile(Uri uri, String type, Bundle options)
      throws FileNotFoundException {
    boolean wantsCover =
        options != null
            && options.containsKey(ContentResolver.EXTRA_SIZE)
            && uri.getPathSegments().contains("audio");
    return new AssetFileDescriptor(
        wantsCover ? serve(coverOf(fileAt(uri))) : openFile(uri, "r"),
        0,
        AssetFileDescriptor.UNKNOWN_LENGTH);
  }

  @Override
  @SuppressWarnings("deprecation") // The typed getParcelable needs API level 33.
  public synchronized Bundle call(String method, String argument, Bundle extras) {
    database();
    Bundle answer = new Bundle();
    switch (method) {
      case "get_version" -> answer.putString(Intent.EXTRA_TEXT, "1");
      case "get_generation" -> {
        scanner.catchUp();
        answer.putLong(Intent.EXTRA_INDEX, scanner.generation());
      }
      // Android 10 names the file in the extras.
      case "scan_file" ->
          answer.putParcelable(
              Intent.EXTRA_STREAM,
              scanFile(
                  argument != null
                      ? argument
                      : extras.<Uri>getParcelable(Intent.EXTRA_STREAM).getPath()));
      case "get_media_uri" ->
          answer.putParcelable(
              "uri",
              scanFile(
                  Storage.shared()
                      + "/"
                      + DocumentsContract.getDocumentId(extras.getParcelable("uri"))
                          .replaceFirst(".*?:", "")));
      case "scan_volume", "wait_for_idle" -> scanner.expectChange();
      case Picker.CONSENT -> carryOut(argument, extras);
      case "create_delete_request",
          "create_favorite_request",
          "create_trash_request",
          "create_write_request" ->
          answer.putParcelable(
              "result",
              consent(
                  method,
                  uris(extras.getParcelable("clip_data")),
                  extras.getParcelable("content_values")));
      default -> {
        return super.call(method, argument, extras);
      }
    }
    return answer;
  }

  private Uri scanFile(String path) {
    File file = Storage.canonical(path);
    if (!file.isFile()) {
      return null;
    }
    scanner.catchUp();
    int kind = MediaScanner.mediaTypeOf(Storage.typeOf(path));
    String collection =
        kind < 1 || kind > 3
            ? "file"
            : List.of("images", "audio", "video").get(kind - 1) + "/media";
    return Uri.parse("content://media/external/" + collection + "/" + scanner.scan(file));
  }

  private static String typeFor(Uri uri, String given, String name) {
    int kind = MediaSchema.mediaTypeAt(uri);
    String byName = Storage.typeOf(String.valueOf(name));
    String fallback =
        kind == 0 || MediaScanner.mediaTypeOf(byName) == kind
            ? byName
            : BY_MEDIA_TYPE.get(kind).defaultType;
    boolean isKnown = given != null && MimeTypeMap.getSingleton().hasMimeType(given);
    if (isKnown && kind != 0 && MediaScanner.mediaTypeOf(given) != kind && ApiLevel.isAtLeast(29)) {
      throw new IllegalArgumentException("MIME type " + given + " cannot be inserted into " + uri);
    }
    return isKnown || given != null && kind == 0 ? given : fallback;
  }

  private File newFile(Uri uri, String relative, String type, String name) {
    List<String> allowed = List.of(BY_MEDIA_TYPE.get(MediaSchema.mediaTypeAt(uri)).folders);
    String folder = TextUtils.isEmpty(relative) ? allowed.get(0) : relative.replaceFirst("^/+", "");
    String primary = folder.split("/")[0];
    if (ApiLevel.isAtLeast(29)
        && !primary.equals("Android")
        && !holds("MANAGE_EXTERNAL_STORAGE")
        && allowed.stream().noneMatch(primary::equalsIgnoreCase)) {
      throw new IllegalArgumentException(
          "Primary directory "
              + primary
              + " not allowed for "
              + uri
              + "; allowed directories are "
              + allowed);
    }
    String wanted = TextUtils.isEmpty(name) ? String.valueOf(AppClock.currentTimeMillis()) : name;
    return Storage.create(new File(Storage.shared(), folder), type, wanted);
  }

  private void moveIfAsked(long id, ContentValues row) {
    ContentValues old =
        rowsOf("SELECT _data, _display_name, relative_path, mime_type FROM files WHERE _id = " + id)
            .get(0);
    ContentValues asked = new ContentValues(old);
    asked.putAll(row);
    File from = new File(old.getAsString("_data"));
    if (!from.equals(
            new File(
                Storage.shared(), asked.get("relative_path") + "/" + asked.get("_display_name")))
        && (row.containsKey("_display_name") || row.containsKey("relative_path"))) {
      File to =
          Storage.create(
              new File(Storage.shared(), asked.getAsString("relative_path")),
              null,
              asked.getAsString("_display_name"));
      from.renameTo(to);
      row.putAll(MediaScanner.placeOf(to, old.getAsString("mime_type")));
    }
  }

  private void checkMayWrite(Uri uri, long id) {
    if (!mayWriteAll()
        && !allowed.contains(id)
        && valueOf("SELECT 1 FROM files WHERE _id = " + id + " AND " + ownedByApp()) == null) {
      RemoteAction ask =
          new RemoteAction(
              Icon.createWithResource("android", android.R.drawable.ic_menu_edit),
              "Allow",
              "Allow",
              consent("create_write_request", new ArrayList<>(List.of(uri)), null));
      SecurityException refusal =
          new SecurityException(app().getPackageName() + " has no access to " + uri);
      throw askingUser(refusal, ask);
    }
  }

  private static SecurityException askingUser(SecurityException refusal, RemoteAction ask) {
    return new RecoverableSecurityException(refusal, refusal.getMessage(), ask);
  }

  private File fileAt(Uri uri) throws FileNotFoundException {
    String shape = MediaSchema.shapeOf(uri);
    List<String> path = uri.getPathSegments();
    String file = null;
    if (shape.matches("audio/(albums|albumart)/#")) {
      file = valueOf("SELECT _data FROM files WHERE album_id = " + path.get(3));
    } else if (shape.matches(".*/media/#/(thumbnail|albumart)")) {
      file = valueOf("SELECT _data FROM files WHERE _id = " + path.get(3));
    } else if (shape.endsWith("#")) {
      file = columnAt(uri, "_data");
    }
    if (file == null) {
      throw new FileNotFoundException("No item at " + uri);
    }
    return new File(file);
  }

  private String columnAt(Uri uri, String column) {
    Rows rows = MediaSchema.rowsAt(uri);
    return valueOf("SELECT " + column + " FROM " + rows.view() + " WHERE " + rows.where());
  }

  /** Observers of all files and of the whole volume hear of it too. */
  @Override
  void announce(Uri changed) {
    String path = changed.getEncodedPath().replaceFirst("^/external_primary", "/external");
    Set<String> paths =
        new LinkedHashSet<>(
            List.of(changed.getEncodedPath(), path, path.replaceFirst("/\\w+/media", "/file")));
    paths.forEach(
        each -> app().getContentResolver().notifyChange(Uri.parse("content://media" + each), null));
  }

  private static byte[] coverOf(File song) throws FileNotFoundException {
    byte[] cover = SoundTags.of(song).cover();
    if (cover == null) {
      throw new FileNotFoundException("No album art found");
    }
    return cover;
  }

  /** The dialog in which the user allows a change to files that are not the app's. */
  private PendingIntent consent(String request, ArrayList<Uri> uris, ContentValues values) {
    Intent dialog =
        new Intent(Picker.CONSENT)
            .setPackage("com.android.providers.media")
            .putExtra(Intent.EXTRA_SUBJECT, request)
            .putExtra("uris", uris)
            .putExtra("values", values);
    return PendingIntent.getActivity(app(), ++requests, dialog, PendingIntent.FLAG_IMMUTABLE);
  }

  @SuppressWarnings("deprecation") // The typed getters need API level 33.
  private void carryOut(String request, Bundle dialog) {
    for (Uri uri : dialog.<Uri>getParcelableArrayList("uris")) {
      allowed.add(ContentUris.parseId(uri));
      if (request.equals("create_delete_request")) {
        delete(uri, null, null);
      } else if (dialog.getParcelable("values") != null) {
        update(uri, dialog.getParcelable("values"), null, null);
      }
    }
  }

  private static ArrayList<Uri> uris(ClipData clip) {
    ArrayList<Uri> uris = new ArrayList<>();
    for (int i = 0; i < clip.getItemCount(); i++) {
      uris.add(clip.getItemAt(i).getUri());
      if (!MediaSchema.shapeOf(uris.get(i)).matches("(images|audio|video)/(media|playlists)/#")) {
        throw new IllegalArgumentException("All requested items must be Media items");
      }
    }
    return uris;
  }

  private static String matching(String column, int match) {
    return match == MediaStore.MATCH_INCLUDE
        ? null
        : match == MediaStore.MATCH_ONLY ? column : "NOT " + column;
  }

  private static boolean mayRead(String kind) {
    return TargetSdk.hasRulesOf(33)
        ? holds("READ_MEDIA_" + kind)
        : holds("READ_EXTERNAL_STORAGE") || holds("WRITE_EXTERNAL_STORAGE");
  }

  private static boolean mayWriteAll() {
    return !ApiLevel.isAtLeast(29)
        || holds("MANAGE_EXTERNAL_STORAGE")
        || holds("WRITE_EXTERNAL_STORAGE") && !TargetSdk.hasRulesOf(30);
  }

  private static String ownedByApp() {
    return "owner_package_name = " + quoted(app().getPackageName());
  }
}
