package example.core;

import android.os.Build;
import java.lang.annotation.Retention;
import java.nio.charset.Charset;
import java.text.DateFormat;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;

/** Dates, formatting and properties, by libcore's SimpleDateFormat, Formatter and System. */
public class Formats extends Checks {
  /** Thursday 1 January 1970, 00:00:01.250 UTC. */
  private static final Date MOMENT = new Date(1250);

  @Override
  void check() {
    gives("Thu Thursday T", () -> format("ccc cccc ccccc"));
    gives("J J T", () -> format("MMMMM LLLLL EEEEE"));
    gives("2 25 250 250000", () -> format("S SS SSS SSSSSS"));
    gives("+0000 GMT+00:00 +00:00", () -> format("Z ZZZZ ZZZZZ"));
    if (Build.VERSION.SDK_INT >= 28) {
      gives("12 ", () -> format("h B"));
    } else {
      fails(IllegalArgumentException.class, () -> format("h B"));
    }
    fails(IllegalArgumentException.class, () -> format("QQ"));
    gives(1250, () -> parse("s.SSSSSS", "1.250999"));
    gives(1500, () -> parse("s.SSS", "1.5"));
    gives(-3_600_000, () -> parse("HHZ", "00+01:00"));
    gives(0, () -> parse("ccc d", "Thu 1"));
    gives(
        "Jan 1, 1970 12:00 AM",
        () ->
            DateFormat.getDateTimeInstance(DateFormat.MEDIUM, DateFormat.SHORT, Locale.US)
                .format(MOMENT));

    gives("first", () -> String.format("%0$s", "first"));
    gives(String[].class, () -> Arrays.asList("a", "b").toArray().getClass());
    gives(-1, () -> new Throwable().getStackTrace()[0].toString().indexOf('/'));
    gives(
        true, () -> Deprecated.class.getAnnotation(Retention.class).toString().contains("value="));
    fails(ArrayIndexOutOfBoundsException.class, () -> "ab".getChars(0, 2, new char[1], 0));
    fails(StringIndexOutOfBoundsException.class, () -> "ab".getChars(0, 3, new char[3], 0));
    gives("UTF-8", Charset::defaultCharset);
    gives("Dalvik", () -> System.getProperty("java.vm.name"));
    gives("The Android Project", () -> System.getProperty("java.vendor"));
    gives("0.9", () -> System.getProperty("java.specification.version"));
    gives("length=1; index=2", () -> messageOfBadIndex(new int[1], 2));
    gives(0x7FC00000, () -> Float.floatToRawIntBits(Math.abs(Float.intBitsToFloat(0xFFC00000))));
  }

  private static String format(String pattern) {
    return new SimpleDateFormat(pattern, Locale.US).format(MOMENT);
  }

  private static long parse(String pattern, String text) throws ParseException {
    return new SimpleDateFormat(pattern, Locale.US).parse(text).getTime();
  }

  private static String messageOfBadIndex(int[] array, int index) {
    try {
      return "read " + array[index];
    } catch (ArrayIndexOutOfBoundsException expected) {
      return expected.getMessage();
    }
  }
}
