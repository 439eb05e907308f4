package example.everyday;

import android.app.Activity;
import android.content.ContentResolver;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.media.MediaScannerConnection;
import android.net.Uri;
import android.os.Bundle;
import android.os.Environment;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Calendars;
import android.provider.CalendarContract.Events;
import android.provider.CallLog;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.Phone;
import android.provider.ContactsContract.CommonDataKinds.StructuredName;
import android.provider.ContactsContract.Contacts;
import android.provider.ContactsContract.Data;
import android.provider.ContactsContract.RawContacts;
import android.provider.MediaStore;
import android.provider.MediaStore.Images;
import android.provider.Settings;
import android.util.Size;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;

/** The providers that every phone has. */
@SuppressWarnings("deprecation")
final class Stores extends Subject {
  Stores(Activity activity) {
    super(activity);
  }

  private static final String MEDIA = "MediaProvider/MediaProvider.java ";
  private static final String CONTACTS = "ContactsProvider/ContactsProvider2.java ";
  private static final String CALENDAR = "CalendarProvider/CalendarProvider2.java ";
  private static final long DAY_MS = 86_400_000;

  private final ContentResolver resolver = getContentResolver();

  @Override
  void declare() {
    media();
    contacts();
    calendar();
    holds(
        "android/provider/Settings.java getInt",
        () ->
            Settings.Global.getInt(resolver, Settings.Global.AIRPLANE_MODE_ON) == 0
                && Settings.Global.getInt(resolver, Settings.Global.AUTO_TIME) == 1
                && Settings.System.getInt(resolver, Settings.System.HAPTIC_FEEDBACK_ENABLED) == 1);
    holds(
        "android/provider/Settings.java getString",
        () -> !Settings.Global.getString(resolver, Settings.Global.DEVICE_NAME).isEmpty());
    gives("android/provider/Settings.java canWrite", false, () -> Settings.System.canWrite(this));
  }

  private void media() {
    gives(
        "android/provider/MediaStore.java getExternalVolumeNames",
        Collections.singleton("external_primary"),
        () -> MediaStore.getExternalVolumeNames(this));
    gives(
        MEDIA + "ensureFileColumns",
        "Pictures/",
        () -> first(addImage("a.jpg"), "relative_path", null));
    gives(
        MEDIA + "getType",
        Images.Media.CONTENT_TYPE,
        () -> resolver.getType(Images.Media.EXTERNAL_CONTENT_URI));
    gives(
        MEDIA + "queryInternal",
        1,
        () -> {
          addImage("b.jpg");
          addImage("c.jpg");
          Bundle one = new Bundle();
          one.putInt(ContentResolver.QUERY_ARG_LIMIT, 1);
          try (Cursor rows = resolver.query(Images.Media.EXTERNAL_CONTENT_URI, null, one, null)) {
            return rows.getCount();
          }
        });
    gives(
        MEDIA + "getQueryBuilderInternal",
        null,
        () -> {
          resolver.insert(
              Images.Media.EXTERNAL_CONTENT_URI, row("_display_name", "d.jpg", "is_pending", 1));
          return first(Images.Media.EXTERNAL_CONTENT_URI, "_id", "_display_name = 'd.jpg'");
        });
    gives(
        MEDIA + "insertInternal",
        getPackageName(),
        () ->
            first(
                resolver.insert(
                    MediaStore.Downloads.EXTERNAL_CONTENT_URI, row("_display_name", "e.txt")),
                "owner_package_name",
                null));
    call(
        "MediaProvider/DatabaseHelper.java createLatestViews",
        () -> first(MediaStore.Audio.Albums.EXTERNAL_CONTENT_URI, "numsongs", "minyear > 0"));
    holds(
        "android/content/ContentResolver.java loadThumbnail",
        () -> resolver.loadThumbnail(addImage("f.jpg"), new Size(32, 32), null).getWidth() > 0);
    gives(
        "android/provider/MediaStore.java insertImage",
        "64",
        () ->
            first(
                Uri.parse(Images.Media.insertImage(resolver, picture(), "g", null)),
                "width",
                null));
    gives(
        "android/media/MediaScannerConnection.java scanFile",
        "image/jpeg",
        () -> {
          File file =
              write(
                  new File(Environment.getExternalStoragePublicDirectory("Pictures"), "h.jpg"),
                  jpeg());
          CompletableFuture<Uri> scanned = new CompletableFuture<>();
          MediaScannerConnection.scanFile(
              this, new String[] {file.getPath()}, null, (path, uri) -> scanned.complete(uri));
          return resolver.getType(await(scanned));
        });
  }

  private Uri addImage(String name) throws IOException {
    Uri image = resolver.insert(Images.Media.EXTERNAL_CONTENT_URI, row("_display_name", name));
    try (OutputStream file = resolver.openOutputStream(image)) {
      file.write(jpeg());
    }
    return image;
  }

  private void contacts() {
    gives(
        CONTACTS + "insertData",
        "Zed Quill",
        () -> first(addContact("Zed Quill", "555-0190"), Contacts.DISPLAY_NAME, null));
    gives(
        CONTACTS + "queryLocal",
        "Yan Reed",
        () -> {
          addContact("Yan Reed", "(202) 555-0191");
          return first(
              Uri.withAppendedPath(ContactsContract.PhoneLookup.CONTENT_FILTER_URI, "2025550191"),
              Contacts.DISPLAY_NAME,
              null);
        });
    gives(CONTACTS + "getType", Phone.CONTENT_TYPE, () -> resolver.getType(Phone.CONTENT_URI));
    gives(
        CONTACTS + "deleteRawContact",
        null,
        () -> {
          same(1, resolver.delete(addContact("Xia Moss", "555-0192"), null, null));
          return first(Phone.CONTENT_URI, Phone.NUMBER, "display_name = 'Xia Moss'");
        });
    gives(
        "ContactsProvider/DataRowHandlerForStructuredName.java fixStructuredNameComponents",
        "Pike",
        () -> {
          addContact("Wes Pike", "555-0193");
          return first(Data.CONTENT_URI, StructuredName.FAMILY_NAME, "data1 = 'Wes Pike'");
        });
    gives(
        "android/provider/ContactsContract.java getLookupUri",
        "Val Ash",
        () ->
            first(
                Contacts.getLookupUri(resolver, addContact("Val Ash", "555-0194")),
                Contacts.DISPLAY_NAME,
                null));
    gives(
        "android/provider/ContactsContract.java openContactPhotoInputStream",
        null,
        () ->
            Contacts.openContactPhotoInputStream(
                resolver, addContact("Uma Fenn", "555-0195"), true));
    gives(
        "android/provider/CallLog.java getLastOutgoingCall",
        "",
        () -> CallLog.Calls.getLastOutgoingCall(this));
  }

  private Uri addContact(String name, String number) {
    Uri raw = resolver.insert(RawContacts.CONTENT_URI, row());
    long id = ContentUris.parseId(raw);
    resolver.insert(
        Data.CONTENT_URI,
        row(
            Data.RAW_CONTACT_ID,
            id,
            Data.MIMETYPE,
            StructuredName.CONTENT_ITEM_TYPE,
            StructuredName.DISPLAY_NAME,
            name));
    resolver.insert(
        Data.CONTENT_URI,
        row(Data.RAW_CONTACT_ID, id, Data.MIMETYPE, Phone.CONTENT_ITEM_TYPE, Phone.NUMBER, number));
    return Uri.withAppendedPath(Contacts.CONTENT_URI, first(raw, RawContacts.CONTACT_ID, null));
  }

  private void calendar() {
    gives(
        CALENDAR + "insertInTransactionInner",
        "Club",
        () -> first(addEvent("Lunch", "dtend", DAY_MS + 1000), Events.CALENDAR_DISPLAY_NAME, null));
    gives(
        "android/provider/CalendarContract.java query",
        3,
        () -> {
          addEvent("Swim", "duration", "PT1H", "rrule", "FREQ=DAILY;COUNT=3");
          try (Cursor rows =
              CalendarContract.Instances.query(
                  resolver, new String[] {"begin"}, 0, 9 * DAY_MS, "Swim")) {
            return rows.getCount();
          }
        });
    gives(
        CALENDAR + "verifyTransactionAllowed",
        "1",
        () -> {
          Uri event = addEvent("Call", "dtend", DAY_MS + 1000);
          resolver.insert(
              CalendarContract.Reminders.CONTENT_URI,
              row("event_id", event.getLastPathSegment(), "minutes", 5, "method", 1));
          return first(event, Events.HAS_ALARM, null);
        });
  }

  private Uri addEvent(String title, Object... timing) {
    Uri asOwner =
        Calendars.CONTENT_URI
            .buildUpon()
            .encodedQuery("caller_is_syncadapter=true&account_name=club&account_type=LOCAL")
            .build();
    Uri calendar =
        resolver.insert(
            asOwner,
            row(
                "account_name",
                "club",
                "account_type",
                "LOCAL",
                "calendar_displayName",
                "Club",
                "sync_events",
                1));
    ContentValues event =
        row(
            "calendar_id",
            calendar.getLastPathSegment(),
            "title",
            title,
            "dtstart",
            DAY_MS,
            "eventTimezone",
            "UTC");
    event.putAll(row(timing));
    return resolver.insert(Events.CONTENT_URI, event);
  }
}
