package pinchpoint.desktop.providers;

import android.content.ContentValues;
import android.graphics.BitmapFactory;
import android.media.ExifInterface;
import android.os.SystemClock;
import android.provider.MediaStore;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import pinchpoint.desktop.phone.Samples;
import pinchpoint.desktop.phone.SoundTags;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.process.AppClock;

/** Keeps the MediaStore's table true to the files in shared storage. */
final class MediaScanner {
  private static final Map<String, String> SOUND_FOLDERS =
      Map.of(
          "Ringtones",
          "is_ringtone",
          "Notifications",
          "is_notification",
          "Alarms",
          "is_alarm",
          "Podcasts",
          "is_podcast",
          "Audiobooks",
          "is_audiobook",
          "Recordings",
          "is_recording");

  private final TableProvider store;

  /** Each file's length and time when it was last read. */
  private final Map<String, List<Long>> seen = new HashMap<>();

  private long scannedAtMs = -1;
  private long generation;

  MediaScanner(TableProvider store) {
    this.store = store;
  }

  long generation() {
    return generation;
  }

  long nextGeneration() {
    return ++generation;
  }

  /** The app is about to write, so the next look must not be skipped. */
  void expectChange() {
    scannedAtMs = -1;
  }

  /** A phone notices each file that an app writes. Here they are looked for once in an instant. */
  void catchUp() {
    if (scannedAtMs != SystemClock.uptimeMillis()) {
      scannedAtMs = SystemClock.uptimeMillis();
      Storage.sharedFiles().forEach(this::scan);
      for (String gone : seen.keySet().stream().filter(path -> !new File(path).exists()).toList()) {
        seen.remove(gone);
        store.execute("DELETE FROM files WHERE _data = ?", gone);
      }
    }
  }

  /** Returns the file's id. */
  long scan(File file) {
    String known = store.valueOf("SELECT _id FROM files WHERE _data = ?", file.getPath());
    List<Long> state = List.of(file.length(), file.lastModified());
    if (state.equals(seen.put(file.getPath(), state)) && known != null) {
      return Long.parseLong(known);
    }
    ContentValues row = contentOf(file);
    row.put("generation_modified", nextGeneration());
    if (known != null) {
      store.put("files", Long.parseLong(known), row);
      return Long.parseLong(known);
    }
    ContentValues whole = placeOf(file, Storage.typeOf(file.getName()));
    whole.put("date_added", row.getAsLong("date_modified"));
    if (!Storage.wasThereAtStart(file)) {
      whole.put("owner_package_name", SystemProvider.app().getPackageName());
    }
    whole.put("generation_added", generation);
    whole.putAll(row);
    return store.database().insert("files", null, whole);
  }

  /** The columns that follow from a file's path and type. */
  static ContentValues placeOf(File file, String type) {
    String folder = String.valueOf(file.getParent());
    String root = Storage.shared().getPath();
    String relative =
        folder.startsWith(root + "/") ? folder.substring(root.length() + 1) + "/" : "/";
    ContentValues row =
        TableProvider.row(
            "_data",
            file,
            "_display_name",
            file.getName(),
            "mime_type",
            type,
            "media_type",
            mediaTypeOf(type),
            "relative_path",
            relative,
            "bucket_id",
            folder.toLowerCase(Locale.ROOT).hashCode(),
            "bucket_display_name",
            folder.equals(root) ? null : new File(folder).getName(),
            "parent",
            folder.hashCode() & 0xffff,
            "is_download",
            relative.startsWith("Download/") ? 1 : 0,
            "volume_name",
            file.toPath().startsWith(Samples.tonesFolder()) ? "internal" : "external_primary");
    name(row, "title", file.getName().replaceFirst("\\.\\w+$", ""));
    if (type.startsWith("audio/")) {
      row.put(SOUND_FOLDERS.getOrDefault(new File(folder).getName(), "is_music"), 1);
    }
    return row;
  }

  static int mediaTypeOf(String type) {
    if (type.matches(".*(mpegurl|scpls|xspf.*|wpl)")) {
      return 4;
    }
    int kind = List.of("image", "audio", "video").indexOf(type.split("/")[0]) + 1;
    boolean isDocument = type.matches("text/.*|application/(pdf|msword|epub.*|vnd\\.(ms-|o).*)");
    return kind == 0 && isDocument && ApiLevel.isAtLeast(30) ? 6 : kind;
  }

  private static ContentValues contentOf(File file) {
    ContentValues row =
        TableProvider.row(
            "_size", file.length(), "date_modified", AppClock.ofFile(file.lastModified()) / 1000);
    String type = Storage.typeOf(file.getName());
    if (type.startsWith("image/") && file.length() > 0) {
      BitmapFactory.Options size = new BitmapFactory.Options();
      size.inJustDecodeBounds = true;
      BitmapFactory.decodeFile(file.getPath(), size);
      row.putAll(
          TableProvider.row(
              "width",
              size.outWidth,
              "height",
              size.outHeight,
              "resolution",
              size.outWidth + "\u00d7" + size.outHeight));
      addExif(file, row);
    } else if (type.startsWith("audio/")) {
      SoundTags tags = SoundTags.of(file);
      row.putAll(
          TableProvider.row(
              "duration",
              tags.durationMs(),
              "year",
              tags.get("TYER"),
              "track",
              tags.get("TRCK"),
              "album_artist",
              tags.get("TPE2")));
      name(row, "title", tags.get("TIT2"));
      name(row, "artist", Objects.toString(tags.get("TPE1"), MediaStore.UNKNOWN_STRING));
      name(row, "album", Objects.toString(tags.get("TALB"), file.getParentFile().getName()));
      name(row, "genre", tags.get("TCON"));
    }
    return row;
  }

  private static void addExif(File photo, ContentValues row) {
    try (InputStream bytes = new FileInputStream(photo)) {
      ExifInterface exif = new ExifInterface(bytes);
      int turn = exif.getAttributeInt(ExifInterface.TAG_ORIENTATION, 1);
      row.put("orientation", Map.of(6, 90, 3, 180, 8, 270).getOrDefault(turn, 0));
      if (exif.getDateTime() > 0) {
        row.put("datetaken", exif.getDateTime());
      }
    } catch (IOException unreadable) {
      // Then the photo has no date, as on a phone.
    }
  }

  private static void name(ContentValues row, String column, String name) {
    if (name != null) {
      String key = name.toLowerCase(Locale.ROOT);
      row.put(column, name);
      row.put(column + "_key", key);
      if (!column.equals("title")) {
        row.put(column + "_id", key.hashCode() & Integer.MAX_VALUE);
      }
    }
  }
}
