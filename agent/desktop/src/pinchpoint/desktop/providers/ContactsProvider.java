package pinchpoint.desktop.providers;

import android.content.ContentValues;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.provider.ContactsContract;
import android.telephony.PhoneNumberUtils;
import android.text.TextUtils;
import java.io.FileNotFoundException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import pinchpoint.desktop.phone.Cards;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.phone.Samples;
import pinchpoint.desktop.process.AppClock;

/** The address book. A person's name, photo and sort keys follow from their rows of data. */
final class ContactsProvider extends TableProvider {
  private static final String ITEM = ContactsSchema.ITEM;
  private static final Map<String, String> TYPES =
      Map.of(
          "contacts",
          "contact",
          "raw_contacts",
          "raw_contact",
          "data",
          "data",
          "data/phones",
          "phone_v2",
          "data/emails",
          "email_v2",
          "data/postals",
          "postal-address_v2",
          "groups",
          "group",
          "phone_lookup",
          "phone_lookup");

  /** What a person is called by, the best first, with Android's number for that source. */
  private static final List<Map.Entry<String, Integer>> NAME_SOURCES =
      List.of(
          Map.entry("name", 40),
          Map.entry("nickname", 35),
          Map.entry("organization", 30),
          Map.entry("phone_v2", 20),
          Map.entry("email_v2", 10));

  @Override
  void create() {
    ContactsSchema.create(this);
    for (List<Cards.Line> card : Cards.read(Samples.contacts(), "VCARD")) {
      long person = addPerson(row());
      boolean hasParts = card.stream().anyMatch(line -> line.name().equals("N"));
      for (Cards.Line line : card) {
        ContentValues data = line.name().equals("FN") && hasParts ? null : dataOf(line);
        if (data != null) {
          data.put("raw_contact_id", person);
          addData(data);
        }
      }
    }
  }

  @Override
  Rows rowsAt(Uri uri) {
    return ContactsSchema.rowsAt(uri);
  }

  @Override
  void checkAccess(Uri uri, boolean writing) {
    if (writing || !Picker.isGranted(uri)) {
      require(writing ? "WRITE_CONTACTS" : "READ_CONTACTS", uri);
    }
  }

  @Override
  public synchronized String getType(Uri uri) {
    String shape = shapeOf(uri.getPathSegments());
    if (shape.endsWith("photo")) {
      return "image/jpeg";
    }
    if (shape.matches("data(/\\w+)?/#")) {
      return valueOf("SELECT mimetype FROM data WHERE _id = " + uri.getLastPathSegment());
    }
    if (shape.matches("(contacts|raw_contacts|groups)/(#|lookup/.*)")) {
      return ITEM + TYPES.get(uri.getPathSegments().get(0));
    }
    return TYPES.containsKey(shape) ? "vnd.android.cursor.dir/" + TYPES.get(shape) : null;
  }

  @Override
  long add(Uri uri, Rows into, ContentValues row) {
    List<String> path = uri.getPathSegments();
    if (into.table().equals("people")) {
      if (path.get(0).equals("contacts")) {
        throw new UnsupportedOperationException("Aggregate contacts are created automatically");
      }
      words("account_name account_type")
          .filter(each -> uri.getQueryParameter(each) != null)
          .forEach(each -> row.put(each, uri.getQueryParameter(each)));
      return addPerson(row);
    } else if (into.table().equals("data")) {
      if (path.get(0).equals("raw_contacts")) {
        row.put("raw_contact_id", path.get(1));
      }
      return addData(row);
    }
    return super.add(uri, into, row);
  }

  @Override
  void change(Uri uri, String table, long id, ContentValues row) {
    if (!table.equals("data")) {
      put(table, id, row);
      return;
    }
    ContentValues old =
        rowsOf(
                "SELECT mimetype, raw_contact_id, data2, data3, data4, data5, data6 FROM data WHERE"
                    + " _id = "
                    + id)
            .get(0);
    complete(old, row);
    put(table, id, row);
    sumUp(old.getAsLong("raw_contact_id"));
  }

  @Override
  void remove(Uri uri, String table, long id) {
    String owner =
        table.equals("data") ? valueOf("SELECT raw_contact_id FROM data WHERE _id = " + id) : null;
    super.remove(uri, table, id);
    if (owner != null) {
      sumUp(Long.parseLong(owner));
    } else if (table.equals("people")) {
      execute("DELETE FROM data WHERE raw_contact_id = " + id);
      database()
          .insert(
              "deleted_contacts",
              null,
              row("contact_id", id, "contact_deleted_timestamp", AppClock.currentTimeMillis()));
    }
  }

  @Override
  public synchronized ParcelFileDescriptor openFile(Uri uri, String mode)
      throws FileNotFoundException {
    checkAccess(uri, mode.contains("w"));
    String person = "(SELECT _id FROM people WHERE " + ContactsSchema.personAt(uri) + ")";
    if (uri.getPathSegments().contains("as_vcard")) {
      String card = valueOf("SELECT 'FN:' || display_name FROM people WHERE _id IN " + person);
      String numbers =
          rowsOf(
                  "SELECT data1 FROM data WHERE "
                      + ContactsSchema.ofKind("phone_v2")
                      + " AND raw_contact_id IN "
                      + person)
              .stream()
              .map(each -> "TEL:" + each.get("data1") + "\r\n")
              .collect(Collectors.joining());
      return serve(
          (card == null
                  ? ""
                  : "BEGIN:VCARD\r\nVERSION:2.1\r\n" + card + "\r\n" + numbers + "END:VCARD\r\n")
              .getBytes(StandardCharsets.UTF_8));
    }
    try (Cursor photo =
        database()
            .rawQuery(
                "SELECT data15 FROM data WHERE data15 NOT NULL AND "
                    + ContactsSchema.ofKind("photo")
                    + " AND raw_contact_id IN "
                    + person,
                null)) {
      if (!photo.moveToFirst()) {
        throw new FileNotFoundException("No photo at " + uri);
      }
      return serve(photo.getBlob(0));
    }
  }

  /** "pick" is the picker's question for the first row of a type. */
  @Override
  public synchronized Bundle call(String method, String type, Bundle extras) {
    if (!method.equals("pick")) {
      return super.call(method, type, extras);
    }
    String kind =
        type.substring(type.indexOf('/') + 1)
            .replaceFirst("^(phone|email|postal-address)$", "$1_v2");
    String path =
        kind.matches("contact|person")
            ? valueOf("SELECT 'contacts/lookup/' || lookup || '/' || _id FROM people")
            : valueOf("SELECT 'data/' || _id FROM data WHERE mimetype = ?", ITEM + kind);
    Bundle answer = new Bundle();
    answer.putParcelable(
        Intent.EXTRA_STREAM,
        path == null ? null : Uri.withAppendedPath(ContactsContract.AUTHORITY_URI, path));
    return answer;
  }

  private long addPerson(ContentValues row) {
    long id = database().insert("people", "_id", row);
    put(
        "people",
        id,
        row("contact_id", id, "name_raw_contact_id", id, "lookup", "0r" + id + "-4F"));
    return id;
  }

  private long addData(ContentValues row) {
    for (String column : List.of("raw_contact_id", "mimetype")) {
      if (TextUtils.isEmpty(row.getAsString(column))) {
        throw new IllegalArgumentException(column + " is required");
      }
    }
    complete(row("mimetype", row.get("mimetype")), row);
    long id = database().insert("data", null, row);
    sumUp(row.getAsLong("raw_contact_id"));
    return id;
  }

  /** Splits or joins a name, and normalises a number. */
  private static void complete(ContentValues old, ContentValues row) {
    String kind = old.getAsString("mimetype").replace(ITEM, "");
    String whole = Objects.toString(row.get("data1"), "").strip();
    List<String> parts = List.of("data4", "data2", "data5", "data3", "data6");
    boolean hasParts = parts.stream().anyMatch(each -> row.get(each) != null);
    if (kind.equals("phone_v2") && !whole.isEmpty()) {
      String digits = PhoneNumberUtils.normalizeNumber(whole);
      row.put("data4", digits.startsWith("+") ? digits : null);
    } else if (kind.equals("name") && whole.isEmpty() && hasParts) {
      row.put(
          "data1",
          parts.stream()
              .map(each -> (row.containsKey(each) ? row : old).getAsString(each))
              .filter(each -> !TextUtils.isEmpty(each))
              .collect(Collectors.joining(" ")));
    } else if (kind.equals("name") && !whole.isEmpty() && !hasParts) {
      int gap = whole.lastIndexOf(' ');
      row.put("data2", gap < 0 ? whole : whole.substring(0, gap));
      row.put("data3", gap < 0 ? null : whole.substring(gap + 1));
    }
  }

  private void sumUp(long person) {
    String own = " FROM data WHERE raw_contact_id = " + person + " AND ";
    String photo =
        valueOf("SELECT _id" + own + ContactsSchema.ofKind("photo") + " AND data15 NOT NULL");
    String photoUri =
        photo == null ? null : ContactsContract.Contacts.CONTENT_URI + "/" + person + "/photo";
    ContentValues row =
        row(
            "has_phone_number",
            valueOf("SELECT count(*) > 0" + own + ContactsSchema.ofKind("phone_v2")),
            "photo_id",
            photo,
            "photo_uri",
            photoUri,
            "photo_thumb_uri",
            photoUri,
            "contact_last_updated_timestamp",
            AppClock.currentTimeMillis());
    for (Map.Entry<String, Integer> source : NAME_SOURCES) {
      String name =
          valueOf(
              "SELECT data1" + own + ContactsSchema.ofKind(source.getKey()) + " AND data1 != ''");
      if (name != null) {
        String turned =
            source.getKey().equals("name") ? name.replaceFirst("(.*) (\\S+)$", "$2, $1") : name;
        row.putAll(
            row(
                "display_name",
                name,
                "sort_key",
                name,
                "display_name_alt",
                turned,
                "sort_key_alt",
                turned,
                "display_name_source",
                source.getValue(),
                "phonebook_label",
                name.substring(0, 1).toUpperCase(Locale.ROOT),
                "phonebook_label_alt",
                turned.substring(0, 1).toUpperCase(Locale.ROOT)));
        break;
      }
    }
    put("people", person, row);
  }

  /** Null for a property of a vCard that is not kept. */
  private static ContentValues dataOf(Cards.Line line) {
    int place = line.has("WORK") ? 2 : 1;
    return switch (line.name()) {
      case "N" ->
          row(
              "mimetype",
              ITEM + "name",
              "data3",
              line.part(0),
              "data2",
              line.part(1),
              "data5",
              line.part(2));
      case "FN" -> data("name", line.text(), null);
      case "TEL" -> data("phone_v2", line.text(), line.has("WORK") ? 3 : line.has("HOME") ? 1 : 2);
      case "EMAIL" -> data("email_v2", line.text(), place);
      case "ADR" ->
          data(
              "postal-address_v2",
              line.text().replaceAll("^;+|;+$", "").replaceAll(";+", ", "),
              place);
      case "BDAY", "ANNIVERSARY" ->
          data(
              "contact_event",
              line.text().replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3"),
              line.name().equals("BDAY") ? 3 : 1);
      case "ORG" -> data("organization", line.part(0), 1);
      case "NOTE" -> data("note", line.text(), null);
      case "NICKNAME" -> data("nickname", line.text(), 1);
      default -> null;
    };
  }

  private static ContentValues data(String kind, String value, Integer type) {
    return row("mimetype", ITEM + kind, "data1", value, "data2", type);
  }
}
