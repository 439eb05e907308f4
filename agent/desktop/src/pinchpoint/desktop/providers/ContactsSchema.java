package pinchpoint.desktop.providers;

import android.net.Uri;
import java.util.List;
import java.util.Map;
import pinchpoint.desktop.providers.TableProvider.Rows;

/** The address book's tables and views. Each raw contact is a contact of its own, with its id. */
final class ContactsSchema {
  static final String ITEM = "vnd.android.cursor.item/";

  private static final String PERSON_NUMBERS =
      """
      display_name_source=0 in_default_directory=1 in_visible_group=1 last_time_contacted=0
      phonetic_name_style=0 photo_id photo_file_id send_to_voicemail=0 phonebook_bucket=0
      phonebook_bucket_alt=0 starred=0 pinned=0 times_contacted=0 has_phone_number=0
      contact_last_updated_timestamp name_raw_contact_id is_user_profile=0 contact_presence
      contact_chat_capability contact_status_ts contact_status_label contact_status_icon contact_id
      dirty=0 version=1 deleted=0 aggregation_mode=0 raw_contact_is_user_profile=0 metadata_dirty=0
      raw_contact_is_read_only=0
      """;
  private static final String PERSON_TEXTS =
      """
      custom_ringtone display_name display_name_alt lookup phonetic_name photo_uri photo_thumb_uri
      sort_key sort_key_alt phonebook_label phonebook_label_alt contact_status snippet
      contact_status_res_package account_name account_type data_set account_type_and_data_set
      sourceid backup_id sync1 sync2 sync3 sync4
      """;
  private static final String DATA_NUMBERS =
      """
      raw_contact_id carrier_presence=0 data_version=0 is_primary=0 is_super_primary=0 is_read_only=0
      mode chat_capability status_ts status_label status_icon times_used=0 last_time_used=0
      """;
  private static final String DATA_TEXTS =
      """
      mimetype data1 data2 data3 data4 data5 data6 data7 data8 data9 data10 data11 data12 data13
      data14 data15 preferred_phone_account_component_name preferred_phone_account_id res_package
      data_sync1 data_sync2 data_sync3 data_sync4 group_sourceid hash_id status status_res_package
      """;
  private static final String JOINED =
      TableProvider.columnsOf("data", DATA_NUMBERS + DATA_TEXTS)
          + ", "
          + TableProvider.columnsOf("people", PERSON_NUMBERS + PERSON_TEXTS);
  private static final String FROM = " FROM data JOIN people ON people._id = raw_contact_id)";
  private static final Rows PEOPLE = Rows.of("people");
  private static final Rows DATA =
      new Rows("(SELECT data._id AS _id, " + JOINED + FROM, "data", null);
  private static final Rows ENTITIES =
      view("(SELECT people._id AS _id, data._id AS data_id, " + JOINED + FROM);
  private static final Rows NUMBERS =
      view("(SELECT people._id AS _id, data._id AS data_id, data1 AS number, data2 AS type, data3"
              + " AS label, data4 AS normalized_number, "
              + JOINED
              + FROM)
          .and(ofKind("phone_v2"));
  private static final Rows GROUP_COUNTS =
      view(
          "(SELECT *, (SELECT count(*) FROM data WHERE "
              + ofKind("group_membership")
              + " AND data1 = teams._id) AS summ_count, 0 AS summ_phones, 0 AS"
              + " group_count_per_account FROM teams)");
  private static final Rows DIRECTORIES =
      view(
          """
          (SELECT 0 AS _id, 'com.android.providers.contacts' AS packageName, NULL AS displayName,
            0 AS typeResourceId, 'com.android.contacts' AS authority, NULL AS accountType,
            NULL AS accountName, 0 AS exportSupport, 2 AS shortcutSupport, 3 AS photoSupport)\
          """);
  private static final Map<String, String> KINDS =
      Map.of(
          "phones",
          ofKind("phone_v2"),
          "callables",
          ofKind("phone_v2"),
          "emails",
          ofKind("email_v2"),
          "postals",
          ofKind("postal-address_v2"),
          "contactables",
          ofKind("phone_v2") + " OR " + ofKind("email_v2"));

  private ContactsSchema() {}

  static void create(TableProvider book) {
    book.createTable("people", PERSON_NUMBERS, PERSON_TEXTS);
    book.createTable("data", DATA_NUMBERS, DATA_TEXTS);
    book.createTable(
        "teams",
        "dirty=0 version=1 title_res group_visible=0 deleted=0 should_sync=1 favorites=0 auto_add=0"
            + " group_is_read_only=0",
        "account_name account_type data_set account_type_and_data_set sourceid res_package title"
            + " system_id notes sync1 sync2 sync3 sync4");
    book.createTable(
        "settings",
        "ungrouped_visible=0 should_sync=1 any_unsynced=0 summ_count=0 summ_phones=0",
        "account_name account_type data_set");
    book.createTable("deleted_contacts", "contact_id contact_deleted_timestamp", "");
    book.createTable("aggregation_exceptions", "type raw_contact_id1 raw_contact_id2", "");
    book.createTable("syncstate", "", "account_name account_type data");
  }

  static String ofKind(String kind) {
    return "mimetype = '" + ITEM + kind + "'";
  }

  static Rows rowsAt(Uri uri) {
    List<String> path = uri.getPathSegments();
    String first = path.isEmpty() ? "" : path.get(0).replace("_enterprise", "");
    String last = String.valueOf(uri.getLastPathSegment());
    Rows rows =
        switch (first) {
          case "contacts", "raw_contacts", "profile" -> partOfPerson(last).and(personAt(uri));
          case "data" -> dataAt(path);
          case "phone_lookup" ->
              NUMBERS.and(
                  path.size() < 2
                      ? "0"
                      : "PHONE_NUMBERS_EQUAL(number, " + TableProvider.quoted(last) + ", 0)");
          case "raw_contact_entities" -> ENTITIES;
          case "groups" -> Rows.of("teams");
          case "groups_summary" -> GROUP_COUNTS;
          case "directories" -> DIRECTORIES;
          case "provider_status" -> view("(SELECT 0 AS status, 0 AS database_creation_timestamp)");
          case "photo_dimensions" ->
              view("(SELECT 720 AS display_max_dim, 96 AS thumbnail_max_dim)");
          case "settings", "deleted_contacts", "aggregation_exceptions", "syncstate" ->
              Rows.of(first);
          default -> throw SystemProvider.unknown(uri);
        };
    boolean byId =
        first.matches("data|groups|directories|syncstate")
            && TableProvider.shapeOf(path).matches("\\w+(/(phones|emails|postals|callables))?/#");
    return byId ? rows.and("_id = " + last) : rows;
  }

  /** The condition on contact_id, or on the person's columns, that the URI stands for. */
  static String personAt(Uri uri) {
    List<String> path = uri.getPathSegments();
    String second = path.size() < 2 ? "" : path.get(1);
    String third = path.size() < 3 ? "" : path.get(2);
    if (path.get(0).equals("profile")) {
      return "0";
    }
    if (second.matches("-?\\d+")) {
      return "contact_id = " + second;
    }
    String name = uri.getQueryParameter("account_name");
    return switch (second) {
      case "" -> name == null ? "1" : "account_name = " + TableProvider.quoted(name);
      case "lookup", "as_vcard" -> "lookup = " + TableProvider.quoted(third);
      case "filter", "filter_enterprise" -> matching(third);
      case "strequent" -> "starred";
      case "frequent" -> "0";
      case "group" ->
          "contact_id IN (SELECT raw_contact_id FROM data JOIN teams ON data1 = teams._id WHERE"
              + " title = "
              + TableProvider.quoted(third)
              + ")";
      default -> throw SystemProvider.unknown(uri);
    };
  }

  private static Rows partOfPerson(String last) {
    return switch (last) {
      case "data" -> DATA;
      case "photo" -> DATA.and(ofKind("photo"));
      case "entity", "entities", "raw_contact_entities" -> ENTITIES;
      default -> PEOPLE;
    };
  }

  private static Rows dataAt(List<String> path) {
    Rows rows = DATA.and(path.size() < 2 ? null : KINDS.get(path.get(1)));
    String wanted = path.size() < 4 ? "" : path.get(3);
    if (path.size() > 2 && path.get(2).startsWith("filter")) {
      return rows.and(matching(wanted));
    }
    return path.size() > 3 && path.get(2).startsWith("lookup")
        ? rows.and("data1 LIKE " + TableProvider.quoted(wanted))
        : rows;
  }

  /** People with a name, number or address in which a word begins so. */
  private static String matching(String start) {
    return "contact_id IN (SELECT raw_contact_id FROM data WHERE ' ' || data1 LIKE %s OR data4 LIKE %s)"
        .formatted(
            TableProvider.quoted("% " + start + "%"), TableProvider.quoted("+%" + start + "%"));
  }

  private static Rows view(String select) {
    return new Rows(select, null, null);
  }
}
