package pinchpoint.desktop.libcore;

import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.Locale;

/** Android joins a date and a time with a space, where the JDK has a comma or a word. */
public final class DateFormats {
  private DateFormats() {}

  public static DateFormat getInstance() {
    return getDateTimeInstance(DateFormat.SHORT, DateFormat.SHORT);
  }

  public static DateFormat getDateTimeInstance() {
    return getDateTimeInstance(DateFormat.DEFAULT, DateFormat.DEFAULT);
  }

  public static DateFormat getDateTimeInstance(int dateStyle, int timeStyle) {
    return getDateTimeInstance(dateStyle, timeStyle, Locale.getDefault(Locale.Category.FORMAT));
  }

  public static DateFormat getDateTimeInstance(int dateStyle, int timeStyle, Locale locale) {
    String date = ((SimpleDateFormat) DateFormat.getDateInstance(dateStyle, locale)).toPattern();
    String time = ((SimpleDateFormat) DateFormat.getTimeInstance(timeStyle, locale)).toPattern();
    return new SimpleDateFormat(date + " " + time, locale);
  }
}
