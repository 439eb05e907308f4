package example.everyday;

import android.app.Activity;
import android.content.ContentResolver;
import android.content.Intent;
import android.database.Cursor;
import android.graphics.BitmapFactory;
import android.media.ExifInterface;
import android.net.Uri;
import android.os.Bundle;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.Event;
import android.provider.DocumentsContract;
import android.provider.MediaStore.Audio;
import android.provider.MediaStore.Images;
import android.provider.OpenableColumns;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** What the device's made-up owner has on it, and picks when asked. These name no source. */
@SuppressWarnings("deprecation")
final class LivedIn extends Subject {
  LivedIn(Activity activity) {
    super(activity);
  }

  private static final long DAY_MS = 86_400_000;

  private final ContentResolver resolver = getContentResolver();

  @Override
  void declare() {
    gives(
        "albums",
        "[Camera, Download, Holiday]",
        () ->
            new TreeSet<>(all(Images.Media.EXTERNAL_CONTENT_URI, "bucket_display_name"))
                .toString());
    gives(
        "a photo of today",
        "IMG_0005.jpg",
        () ->
            first(
                Images.Media.EXTERNAL_CONTENT_URI,
                "_display_name",
                "datetaken > " + (System.currentTimeMillis() - DAY_MS / 2)));
    gives(
        "exif",
        "Desktop",
        () ->
            new ExifInterface(first(Images.Media.EXTERNAL_CONTENT_URI, "_data", null))
                .getAttribute(ExifInterface.TAG_MODEL));
    gives(
        "songs",
        "3",
        () ->
            first(
                Audio.Albums.EXTERNAL_CONTENT_URI,
                "numsongs",
                "album = ? AND artist = ?",
                "Low Tide",
                "The Quiet Hours"));
    gives(
        "length",
        29,
        () -> Integer.parseInt(first(Audio.Media.EXTERNAL_CONTENT_URI, "duration", null)) / 1000);
    gives(
        "cover",
        256,
        () ->
            BitmapFactory.decodeStream(
                    resolver.openInputStream(
                        Uri.parse(
                            "content://media/external/audio/albumart/"
                                + first(Audio.Media.EXTERNAL_CONTENT_URI, "album_id", null))))
                .getWidth());
    gives(
        "birthday",
        "Ada Brook",
        () ->
            first(
                ContactsContract.Data.CONTENT_URI,
                "display_name",
                "mimetype = ? AND data1 LIKE ?",
                Event.CONTENT_ITEM_TYPE,
                "%" + LocalDate.now(ZoneOffset.UTC).toString().substring(4)));
    gives(
        "the week",
        "[Concert, Day off, Dentist, Lunch with Ada, Team meeting]",
        () -> {
          long now = System.currentTimeMillis();
          Uri week =
              Uri.parse(
                  CalendarContract.Instances.CONTENT_URI + "/" + now + "/" + (now + 7 * DAY_MS));
          return new TreeSet<>(all(week, "title")).toString();
        });
    gives(
        "an album's size",
        "5",
        () ->
            first(
                Images.Media.EXTERNAL_CONTENT_URI, "count(*)", "1) GROUP BY (bucket_display_name"));
    gives(
        "a row for each album",
        3,
        () -> {
          Bundle query = new Bundle();
          query.putStringArray(ContentResolver.QUERY_ARG_GROUP_COLUMNS, new String[] {"bucket_id"});
          try (Cursor rows = resolver.query(Images.Media.EXTERNAL_CONTENT_URI, null, query, null)) {
            return rows.getCount();
          }
        });
    picking();
  }

  private void picking() {
    gives(
        "a document",
        "Notes.txt",
        () -> {
          Uri text = pick(new Intent(Intent.ACTION_OPEN_DOCUMENT).setType("text/plain"));
          resolver.takePersistableUriPermission(text, Intent.FLAG_GRANT_READ_URI_PERMISSION);
          same(text, resolver.getPersistedUriPermissions().get(0).getUri());
          same((int) 'W', resolver.openInputStream(text).read());
          return first(text, OpenableColumns.DISPLAY_NAME, null);
        });
    gives(
        "nothing of that type",
        null,
        () -> pick(new Intent(Intent.ACTION_OPEN_DOCUMENT).setType("application/zip")));
    gives(
        "a new document",
        "2",
        () -> {
          Uri made =
              pick(
                  new Intent(Intent.ACTION_CREATE_DOCUMENT)
                      .setType("text/plain")
                      .putExtra(Intent.EXTRA_TITLE, "Notes.txt"));
          try (OutputStream file = resolver.openOutputStream(made)) {
            file.write(new byte[2]);
          }
          same("Notes (1).txt", first(made, OpenableColumns.DISPLAY_NAME, null));
          return first(made, OpenableColumns.SIZE, null);
        });
    holds(
        "a folder",
        () -> {
          Uri tree = pick(new Intent(Intent.ACTION_OPEN_DOCUMENT_TREE));
          Uri children =
              DocumentsContract.buildChildDocumentsUriUsingTree(
                  tree, DocumentsContract.getTreeDocumentId(tree));
          return all(children, OpenableColumns.DISPLAY_NAME).contains("Budget.csv");
        });
    gives(
        "a number",
        "+1 202-555-0101",
        () ->
            first(
                pick(
                    new Intent(
                        Intent.ACTION_PICK, ContactsContract.CommonDataKinds.Phone.CONTENT_URI)),
                "data1",
                null));
    gives(
        "a song",
        "audio/mpeg",
        () -> resolver.getType(pick(new Intent(Intent.ACTION_GET_CONTENT).setType("audio/*"))));
  }

  private Uri pick(Intent request) throws Exception {
    Intent result = await(onMain(() -> ((Main) activity).ask(request)));
    return result == null ? null : result.getData();
  }

  private List<String> all(Uri uri, String column) {
    List<String> values = new ArrayList<>();
    try (Cursor rows = resolver.query(uri, new String[] {column}, null, null, null)) {
      while (rows.moveToNext()) {
        values.add(rows.getString(0));
      }
    }
    return values;
  }
}
