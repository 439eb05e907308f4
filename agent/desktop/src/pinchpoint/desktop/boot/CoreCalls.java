package pinchpoint.desktop.boot;

import java.lang.reflect.Modifier;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;

/**
 * What {@link CoreEdits} has the JDK's classes call, to behave as Android's do. It is copied into
 * the JDK's module as {@link JdkCalls} is, and may refer to nothing else of ours.
 */
public final class CoreCalls {
  public static LongSupplier seeds;

  private static final int LEVEL = Integer.getInteger("pinchpoint.apiLevel");

  /** A change of behaviour takes both a phone that has it and an app that asks for it. */
  private static final int BEHAVIOUR = Math.min(LEVEL, Integer.getInteger("pinchpoint.targetSdk"));

  private static final String LETTERS = "GyMdkHmsSEDFwWahKzZYuXLcbB";
  private static final String APPS_LOADER = "apk";
  private static final int NARROW = 5;

  private CoreCalls() {}

  public static long nextSeed(long own) {
    return JdkCalls.isApps() ? seeds.getAsLong() : own;
  }

  /** An app's enum hashes by its name, so that a hash table of them has one order on every run. */
  public static int hashOf(Enum<?> constant) {
    ClassLoader loader = constant.getClass().getClassLoader();
    boolean isApps = loader != null && String.valueOf(loader.getName()).startsWith(APPS_LOADER);
    return isApps ? constant.name().hashCode() : System.identityHashCode(constant);
  }

  public static String noName(StackTraceElement frame) {
    return null;
  }

  /** Until Android 10, an empty match at the start gave an empty first part. */
  public static int endOfFirstSeparator(Matcher matcher) {
    return BEHAVIOUR <= 28 && JdkCalls.isApps() ? -1 : matcher.end();
  }

  /** Until Android 14, a dollar sign before no group was dropped. */
  public static String replacement(String text) {
    if (BEHAVIOUR >= 34 || text.indexOf('$') < 0) {
      return text;
    }
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = i + 1 < text.length() ? text.charAt(i + 1) : '0';
      if (text.charAt(i) == '\\' && i + 1 < text.length()) {
        kept.append('\\').append(text.charAt(++i));
      } else if (text.charAt(i) != '$' || next == '{' || next >= '0' && next <= '9') {
        kept.append(text.charAt(i));
      }
    }
    return kept.toString();
  }

  /** Until Android 15, the index in {@code %0$s} counted as none. */
  public static int startOfIndex(String format, int start) {
    return BEHAVIOUR < 35 && format.startsWith("0$", start) ? -1 : start;
  }

  /** Until Android 15, the list from {@code Arrays.asList} gave an array of its own type. */
  public static Object[] copyOf(Object[] array, int length, Class<? extends Object[]> type) {
    return BEHAVIOUR < 35 && JdkCalls.isApps() ? array.clone() : Arrays.copyOf(array, length, type);
  }

  public static String dateLetters() {
    return LEVEL >= 28 ? LETTERS : LETTERS.substring(0, LETTERS.indexOf('b'));
  }

  /** Null for a field that the JDK writes as Android does. */
  public static String dateField(int index, int count, Calendar date, Locale locale) {
    char letter = LETTERS.charAt(index);
    boolean alone = letter == 'c' || letter == 'L';
    TextStyle style =
        count == NARROW ? TextStyle.NARROW : count == 4 ? TextStyle.FULL : TextStyle.SHORT;
    style = alone ? style.asStandalone() : style;
    if (letter == 'b' || letter == 'B') {
      return "";
    } else if (letter == 'c' || letter == 'E' && count >= NARROW) {
      return DayOfWeek.SATURDAY.plus(date.get(Calendar.DAY_OF_WEEK)).getDisplayName(style, locale);
    } else if ((letter == 'M' || letter == 'L') && count == NARROW) {
      return Month.JANUARY.plus(date.get(Calendar.MONTH)).getDisplayName(style, locale);
    } else if (letter == 'S' && count != 3) {
      String digits =
          String.format(locale, "%03d%0" + count + "d", date.get(Calendar.MILLISECOND), 0);
      return digits.substring(0, count);
    } else if (letter == 'Z' && count >= 4) {
      int minutes = (date.get(Calendar.ZONE_OFFSET) + date.get(Calendar.DST_OFFSET)) / 60_000;
      String sign = (count == 4 ? "GMT" : "") + (minutes < 0 ? "-" : "+");
      int size = Math.abs(minutes);
      return String.format(Locale.ROOT, "%s%02d:%02d", sign, size / 60, size % 60);
    }
    return null;
  }

  /** The JDK's letter that reads the same text. */
  public static int parsedAs(int index) {
    char letter = LETTERS.charAt(index);
    return LETTERS.indexOf(letter == 'c' ? 'E' : letter == 'b' || letter == 'B' ? 'a' : letter);
  }

  /** Android reads {@code S} as a fraction of a second. Zero for another letter, or no digits. */
  public static int endOfFraction(String text, int start, int index, int count, boolean counted) {
    int limit = counted ? Math.min(text.length(), start + count) : text.length();
    int end = start;
    while (LETTERS.charAt(index) == 'S' && end < limit && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return end > start ? end : 0;
  }

  public static int millisIn(String text, int start, int end) {
    return Integer.parseInt(text.substring(start, end).concat("00").substring(0, 3));
  }

  /** Android takes a colon in any offset. */
  public static boolean hasColon(String text, int start, boolean required) {
    return required || text.startsWith(":", start + 2);
  }

  public static int publicAccess(Class<?> any) {
    return Modifier.PUBLIC;
  }
}
