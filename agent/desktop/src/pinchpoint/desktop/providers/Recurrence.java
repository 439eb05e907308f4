package pinchpoint.desktop.providers;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The starts of a repeating event, by the parts of an iCalendar rule that calendars write. */
final class Recurrence {
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "DAILY",
          ChronoUnit.DAYS,
          "WEEKLY",
          ChronoUnit.WEEKS,
          "MONTHLY",
          ChronoUnit.MONTHS,
          "YEARLY",
          ChronoUnit.YEARS);
  private static final long MAX_DAYS = 200 * 366;

  private final Map<String, String> parts = new HashMap<>();

  /** Throws IllegalArgumentException for a rule with no frequency. */
  Recurrence(String rule) {
    for (String part : rule.toUpperCase(Locale.ROOT).split("[;\n]")) {
      parts.put(part.split("=")[0], part.substring(part.indexOf('=') + 1));
    }
    if (!parts.containsKey("FREQ")) {
      throw new IllegalArgumentException("Invalid recurrence rule: " + rule);
    }
  }

  /** A date, or a date and time, as iCalendar writes them. */
  static long parseTime(String text, ZoneId zone) {
    String digits = (text.replaceAll("\\D", "") + "000000").substring(0, 14);
    return LocalDateTime.parse(digits, DateTimeFormatter.ofPattern("uuuuMMddHHmmss"))
        .atZone(text.endsWith("Z") ? ZoneOffset.UTC : zone)
        .toInstant()
        .toEpochMilli();
  }

  /** Android also takes seconds with no "T" before them. */
  static long parseDuration(String text) {
    Matcher part = Pattern.compile("(\\d+)([WDHMS])").matcher(text);
    long[] seconds = {604_800, 86_400, 3600, 60, 1};
    return 1000
        * part.results()
            .mapToLong(
                each -> Long.parseLong(each.group(1)) * seconds["WDHMS".indexOf(each.group(2))])
            .sum();
  }

  LongStream starts(ZonedDateTime first, long endMs) {
    long untilMs =
        parts.containsKey("UNTIL")
            ? Math.min(endMs, parseTime(parts.get("UNTIL"), first.getZone()))
            : endMs;
    return LongStream.range(0, MAX_DAYS)
        .mapToObj(first::plusDays)
        .takeWhile(each -> each.toInstant().toEpochMilli() <= untilMs)
        .filter(each -> each.equals(first) || fallsOn(each.toLocalDate(), first.toLocalDate()))
        .limit(Long.parseLong(parts.getOrDefault("COUNT", "" + MAX_DAYS)))
        .mapToLong(each -> each.toInstant().toEpochMilli());
  }

  private boolean fallsOn(LocalDate day, LocalDate first) {
    ChronoUnit unit = UNITS.getOrDefault(parts.get("FREQ"), ChronoUnit.DAYS);
    if (unit.between(startOf(unit, first), startOf(unit, day))
            % Math.max(1, Integer.parseInt(parts.getOrDefault("INTERVAL", "1")))
        != 0) {
      return false;
    }
    boolean byDay = parts.containsKey("BYDAY") || parts.containsKey("BYMONTHDAY");
    int fromEnd = day.getDayOfMonth() - day.lengthOfMonth() - 1;
    String weekday = day.getDayOfWeek().name().substring(0, 2);
    return allows(
            "BYMONTH", unit == ChronoUnit.YEARS ? first.getMonthValue() : null, day.getMonthValue())
        && allows(
            "BYMONTHDAY",
            byDay || unit.compareTo(ChronoUnit.MONTHS) < 0 ? null : first.getDayOfMonth(),
            day.getDayOfMonth(),
            fromEnd)
        && allows(
            "BYDAY",
            byDay || unit != ChronoUnit.WEEKS ? null : first.getDayOfWeek().name().substring(0, 2),
            weekday,
            (day.getDayOfMonth() + 6) / 7 + weekday,
            (fromEnd - 6) / 7 + weekday);
  }

  /**
   * Whether the part lists one of a day's names. Without the part or a default, any day will do.
   */
  private boolean allows(String part, Object otherwise, Object... names) {
    String listed = parts.getOrDefault(part, Objects.toString(otherwise, null));
    return listed == null
        || Stream.of(names)
            .map(String::valueOf)
            .anyMatch(List.of(listed.replace("+", "").split(","))::contains);
  }

  private static LocalDate startOf(ChronoUnit unit, LocalDate day) {
    return switch (unit) {
      case WEEKS -> day.with(DayOfWeek.MONDAY);
      case MONTHS -> day.withDayOfMonth(1);
      case YEARS -> day.withDayOfYear(1);
      default -> day;
    };
  }
}
