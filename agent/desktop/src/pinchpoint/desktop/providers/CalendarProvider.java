package pinchpoint.desktop.providers;

import android.content.ContentUris;
import android.content.ContentValues;
import android.net.Uri;
import android.provider.CalendarContract;
import android.telecom.Log;
import android.text.TextUtils;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import pinchpoint.desktop.phone.Cards;
import pinchpoint.desktop.phone.Samples;

/** Calendars and their events. Instances are worked out anew for each query. */
final class CalendarProvider extends TableProvider {
  private static final String CALENDAR_NUMBERS =
      """
      calendar_color calendar_access_level=700 visible=1 sync_events=0 canOrganizerRespond=1
      canModifyTimeZone=1 canPartiallyUpdate=0 maxReminders=5
      """;
  private static final String CALENDAR_TEXTS =
      """
      account_name account_type calendar_displayName calendar_color_index calendar_timezone
      ownerAccount allowedReminders allowedAvailability allowedAttendeeTypes cal_sync1 cal_sync2
      cal_sync3 cal_sync4 cal_sync5 cal_sync6 cal_sync7 cal_sync8 cal_sync9 cal_sync10
      """;
  private static final String EVENT_NUMBERS =
      """
      calendar_id dirty=0 lastSynced=0 eventColor eventStatus selfAttendeeStatus=0 dtstart dtend
      allDay=0 accessLevel=0 availability=0 hasExtendedProperties=0 original_id originalInstanceTime
      originalAllDay lastDate hasAttendeeData=0 guestsCanModify=0 guestsCanInviteOthers=1
      guestsCanSeeGuests=1 isOrganizer deleted=0
      """;
  private static final String EVENT_TEXTS =
      """
      _sync_id mutators title eventLocation description eventColor_index eventTimezone duration rrule
      rdate exrule exdate original_sync_id organizer eventEndTimezone customAppPackage customAppUri
      uid2445 sync_data1 sync_data2 sync_data3 sync_data4 sync_data5 sync_data6 sync_data7 sync_data8
      sync_data9 sync_data10
      """;
  private static final String EVENT_COLUMNS =
      columnsOf("events", EVENT_NUMBERS + EVENT_TEXTS)
          + ", "
          + columnsOf("calendars", CALENDAR_NUMBERS + CALENDAR_TEXTS)
          + ", ifnull(eventColor, calendar_color) AS displayColor, CAST(EXISTS (SELECT 1 FROM"
          + " reminders WHERE event_id = events._id) AS INTEGER) AS hasAlarm";
  private static final String EVENTS = "events JOIN calendars ON calendars._id = calendar_id";
  private static final long DAY_MS = 86_400_000;
  private static final int JULIAN_EPOCH = 2_440_588;

  @Override
  void create() {
    createTable(
        "calendars",
        CALENDAR_NUMBERS + "dirty deleted=0 isPrimary",
        CALENDAR_TEXTS + "name _sync_id mutators calendar_location");
    createTable("events", EVENT_NUMBERS, EVENT_TEXTS);
    createTable("instances", "event_id begin end startDay endDay startMinute endMinute", "");
    createTable("reminders", "event_id minutes method=0", "");
    createTable(
        "attendees",
        "event_id attendeeStatus attendeeRelationship attendeeType",
        "attendeeName attendeeEmail attendeeIdentity attendeeIdNamespace");
    createTable(
        "calendar_alerts",
        "event_id begin end alarmTime creationTime receivedTime notifyTime state minutes",
        "");
    createTable("extendedproperties", "event_id", "name value");
    createTable("colors", "color_type color", "account_name account_type data color_index");
    createTable("syncstate", "", "account_name account_type data");
    createTable("properties", "", "key value");
    execute(
        "INSERT INTO properties (key, value) VALUES ('timezoneType', 'auto'), ('timezoneInstances',"
            + " ?)",
        ZoneId.systemDefault().getId());
    database()
        .insert(
            "calendars",
            null,
            row(
                "account_name",
                "Phone",
                "account_type",
                "LOCAL",
                "ownerAccount",
                "Phone",
                "name",
                "Personal",
                "calendar_displayName",
                "Personal",
                "calendar_color",
                0xff2b6cb0,
                "sync_events",
                1,
                "isPrimary",
                1,
                "calendar_timezone",
                "UTC",
                "allowedReminders",
                "0,1",
                "allowedAvailability",
                "0,1",
                "allowedAttendeeTypes",
                "0,1,2"));
    Cards.read(Samples.events(), "VEVENT").forEach(this::addFromFile);
  }

  @Override
  void checkAccess(Uri uri, boolean writing) {
    require(writing ? "WRITE_CALENDAR" : "READ_CALENDAR", uri);
  }

  @Override
  Rows rowsAt(Uri uri) {
    List<String> path = uri.getPathSegments();
    String first = path.isEmpty() ? "" : path.get(0);
    Rows rows =
        switch (first) {
          case "events", "event_entities", "exception" ->
              new Rows(
                  "(SELECT events._id AS _id, " + EVENT_COLUMNS + " FROM " + EVENTS + ")",
                  "events",
                  null);
          case "calendars", "calendar_entities" -> Rows.of("calendars");
          case "reminders", "attendees", "calendar_alerts" -> withEvents(first);
          case "extendedproperties", "colors", "syncstate", "properties" -> Rows.of(first);
          case "instances" -> instancesAt(uri);
          default -> throw unknown(uri);
        };
    return shapeOf(path).matches("\\w+/#") ? rows.and("_id = " + path.get(1)) : rows;
  }

  @Override
  public String getType(Uri uri) {
    String shape = shapeOf(uri.getPathSegments());
    String kind =
        shape.startsWith("time")
            ? null
            : shape.startsWith("instances") ? "event-instance" : shape.replaceFirst("s?(/#)?$", "");
    return kind == null
        ? "time/epoch"
        : "vnd.android.cursor." + (shape.matches("\\w+/#") ? "item/" : "dir/") + kind;
  }

  @Override
  Rows writable(Uri uri) {
    Rows rows = super.writable(uri);
    if (!isSyncAdapter(uri) && rows.table().matches("syncstate|extendedproperties|colors")) {
      throw new IllegalArgumentException("Only sync adapters may write using " + uri);
    }
    return rows;
  }

  @Override
  long add(Uri uri, Rows into, ContentValues given) {
    ContentValues row = given;
    if (isSyncAdapter(uri)
        && (uri.getQueryParameter("account_name") == null
            || uri.getQueryParameter("account_type") == null)) {
      throw new IllegalArgumentException(
          "Sync adapters must specify an account and account type: " + uri);
    } else if (uri.getPathSegments().get(0).equals("exception")) {
      row = exceptionTo(ContentUris.parseId(uri), given);
    } else if (into.table().equals("events") && !isSyncAdapter(uri)) {
      checkEvent(row);
    } else if (into.table().matches("reminders|attendees|calendar_alerts")
        && !row.containsKey("event_id")) {
      throw new IllegalArgumentException("Values must contain an event_id");
    }
    row.remove("hasAlarm");
    return super.add(uri, into, row);
  }

  @Override
  void change(Uri uri, String table, long id, ContentValues row) {
    row.remove("hasAlarm");
    put(table, id, row);
  }

  @Override
  void remove(Uri uri, String table, long id) {
    super.remove(uri, table, id);
    execute("DELETE FROM events WHERE calendar_id NOT IN (SELECT _id FROM calendars)");
    words("reminders attendees calendar_alerts extendedproperties")
        .forEach(
            each ->
                execute("DELETE FROM " + each + " WHERE event_id NOT IN (SELECT _id FROM events)"));
  }

  private static boolean isSyncAdapter(Uri uri) {
    return uri.getBooleanQueryParameter(CalendarContract.CALLER_IS_SYNCADAPTER, false);
  }

  private static void checkEvent(ContentValues event) {
    for (String column : List.of("dtstart", "calendar_id", "eventTimezone")) {
      if (TextUtils.isEmpty(event.getAsString(column))) {
        throw new IllegalArgumentException("Event values must include " + column);
      }
    }
    if ((event.getAsLong("dtend") == null) == TextUtils.isEmpty(event.getAsString("duration"))) {
      throw new IllegalArgumentException("An event must have either DTEND or DURATION");
    }
    if (!TextUtils.isEmpty(event.getAsString("rrule"))) {
      new Recurrence(event.getAsString("rrule"));
    }
  }

  private ContentValues exceptionTo(long original, ContentValues changes) {
    ContentValues event =
        rowsOf(
                "SELECT "
                    + columnsOf("events", EVENT_NUMBERS + EVENT_TEXTS)
                    + " FROM events WHERE _id = "
                    + original)
            .stream()
            .findFirst()
            .orElseGet(ContentValues::new);
    event.putAll(
        row(
            "original_id",
            original,
            "rrule",
            null,
            "dtstart",
            changes.get("originalInstanceTime")));
    event.putAll(changes);
    return event;
  }

  private static Rows withEvents(String table) {
    return new Rows(
        "(SELECT own.*, "
            + EVENT_COLUMNS
            + " FROM "
            + table
            + " own JOIN "
            + EVENTS
            + " WHERE events._id = own.event_id)",
        table.equals("instances") ? null : table,
        null);
  }

  private Rows instancesAt(Uri uri) {
    List<String> path = uri.getPathSegments();
    if (!shapeOf(path).matches("instances/\\w+/#/#.*")) {
      throw new IllegalArgumentException("Unknown URL " + uri);
    }
    long from = Long.parseLong(path.get(2));
    long to = Long.parseLong(path.get(3));
    boolean byDay = path.get(1).endsWith("byday");
    execute("DELETE FROM instances");
    for (ContentValues event :
        rowsOf("SELECT * FROM events WHERE dtstart NOT NULL AND eventStatus IS NOT 2")) {
      expand(
          event,
          byDay ? (from - JULIAN_EPOCH) * DAY_MS : from,
          byDay ? (to + 1 - JULIAN_EPOCH) * DAY_MS - 1 : to);
    }
    Rows rows = withEvents("instances");
    return path.size() < 5
        ? rows
        : rows.and(
            "ifnull(title, '') || ifnull(description, '') || ifnull(eventLocation, '') LIKE "
                + quoted("%" + path.get(4) + "%"));
  }

  private void expand(ContentValues event, long fromMs, long toMs) {
    long start = event.getAsLong("dtstart");
    String rule = event.getAsString("rrule");
    String duration = Objects.toString(event.get("duration"), "");
    long lengthMs =
        duration.isEmpty() && event.get("dtend") != null
            ? event.getAsLong("dtend") - start
            : Recurrence.parseDuration(duration);
    ZoneId shown = "1".equals(event.get("allDay")) ? ZoneOffset.UTC : ZoneId.systemDefault();
    ZoneId own =
        TimeZone.getTimeZone(Objects.toString(event.get("eventTimezone"), "UTC")).toZoneId();
    Set<Long> replaced =
        rowsOf(
                "SELECT originalInstanceTime AS at FROM events WHERE original_id = "
                    + event.get("_id"))
            .stream()
            .map(each -> each.getAsLong("at"))
            .collect(Collectors.toSet());
    Pattern.compile("\\d{8}(T\\d{6}Z?)?")
        .matcher(Objects.toString(event.get("exdate"), ""))
        .results()
        .forEach(each -> replaced.add(Recurrence.parseTime(each.group(), own)));
    LongStream starts =
        TextUtils.isEmpty(rule)
            ? LongStream.of(start)
            : new Recurrence(rule).starts(Instant.ofEpochMilli(start).atZone(own), toMs);
    starts
        .filter(at -> at <= toMs && at + lengthMs >= fromMs && !replaced.contains(at))
        .forEach(
            at -> {
              ZonedDateTime begin = Instant.ofEpochMilli(at).atZone(shown);
              // An event that ends at midnight ends on the day before.
              ZonedDateTime last =
                  Instant.ofEpochMilli(at + Math.max(0, lengthMs - 1)).atZone(shown);
              database()
                  .insert(
                      "instances",
                      null,
                      row(
                          "event_id",
                          event.get("_id"),
                          "begin",
                          at,
                          "end",
                          at + lengthMs,
                          "startDay",
                          begin.getLong(JulianFields.JULIAN_DAY),
                          "endDay",
                          last.getLong(JulianFields.JULIAN_DAY),
                          "startMinute",
                          begin.get(ChronoField.MINUTE_OF_DAY),
                          "endMinute",
                          last.get(ChronoField.MINUTE_OF_DAY) + Long.signum(lengthMs)));
            });
  }

  /** An event that cannot be read is left out, as an import on a phone would leave it. */
  private void addFromFile(List<Cards.Line> lines) {
    Map<String, String> columns =
        Map.of(
            "SUMMARY",
            "title",
            "LOCATION",
            "eventLocation",
            "DESCRIPTION",
            "description",
            "RRULE",
            "rrule",
            "DURATION",
            "duration",
            "EXDATE",
            "exdate");
    ContentValues event = row("calendar_id", 1, "eventStatus", 1, "organizer", "Phone");
    try {
      for (Cards.Line line : lines) {
        if (line.name().matches("DTSTART|DTEND")) {
          TimeZone zone =
              TimeZone.getTimeZone(line.parameters().replaceFirst(".*TZID=([^;]*).*|.*", "$1"));
          event.putAll(
              row(
                  line.name().toLowerCase(Locale.ROOT),
                  Recurrence.parseTime(line.raw(), zone.toZoneId()),
                  "allDay",
                  line.raw().contains("T") ? 0 : 1,
                  "eventTimezone",
                  line.has("TZID") ? zone.getID() : "UTC"));
        } else if (columns.containsKey(line.name())) {
          event.put(columns.get(line.name()), line.text());
        }
      }
      if (event.containsKey("dtstart") && !event.containsKey("duration")) {
        long start = event.getAsLong("dtstart");
        long end =
            Objects.requireNonNullElse(
                event.getAsLong("dtend"), start + event.getAsLong("allDay") * DAY_MS);
        event.putAll(
            event.containsKey("rrule")
                ? row("dtend", null, "duration", "P" + (end - start) / 1000 + "S")
                : row("dtend", end, "lastDate", end));
      }
      checkEvent(event);
      database().insert("events", null, event);
    } catch (IllegalArgumentException | DateTimeException | IndexOutOfBoundsException unreadable) {
      Log.w("CalendarProvider", "Left out an event of events.ics: " + unreadable.getMessage());
    }
  }
}
