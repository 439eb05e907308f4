package pinchpoint.desktop.phone;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads vCard and iCalendar text, which share their syntax. */
public final class Cards {
  /** One property. */
  public record Line(String name, String parameters, String raw) {
    public String text() {
      return unescape(raw);
    }

    /** One of the parts between semicolons, or null if it is empty. */
    public String part(int index) {
      String[] parts = raw.split("(?<!\\\\);");
      return index < parts.length && !parts[index].isEmpty() ? unescape(parts[index]) : null;
    }

    public boolean has(String word) {
      return parameters.toUpperCase(Locale.ROOT).contains(word);
    }
  }

  private static final Pattern LINE = Pattern.compile("(?:\\w+\\.)?([\\w-]+)(;[^:]*)?:(.*)");

  private Cards() {}

  /** The lines between each "BEGIN:kind" and its end, without those of parts nested in it. */
  public static List<List<Line>> read(String text, String kind) {
    List<List<Line>> cards = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>();
    for (String each : text.replaceAll("\\r?\\n[ \\t]", "").lines().toList()) {
      Matcher parts = LINE.matcher(each);
      if (!parts.matches()) {
        continue;
      }
      Line line =
          new Line(
              parts.group(1).toUpperCase(Locale.ROOT),
              Objects.toString(parts.group(2), ""),
              parts.group(3).strip());
      if (line.name.equals("BEGIN")) {
        open.push(line.raw);
        if (line.raw.equalsIgnoreCase(kind)) {
          cards.add(new ArrayList<>());
        }
      } else if (line.name.equals("END")) {
        open.poll();
      } else if (kind.equalsIgnoreCase(open.peek())) {
        cards.get(cards.size() - 1).add(line);
      }
    }
    return cards;
  }

  private static String unescape(String text) {
    return text.replaceAll("\\\\[nN]", "\n").replaceAll("\\\\([,;\\\\])", "$1");
  }
}
