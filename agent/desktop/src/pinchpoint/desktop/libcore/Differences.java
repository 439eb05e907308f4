package pinchpoint.desktop.libcore;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.robolectric.util.ReflectionHelpers;

/** Small ways in which ART differs from the JVM, where an app can tell. */
public final class Differences {
  private static final Pattern BAD_INDEX =
      Pattern.compile("Index (-?\\d+) out of bounds for length (\\d+)");

  private Differences() {}

  /** This clears the sign of a NaN too. */
  public static float abs(float value) {
    return Float.intBitsToFloat(Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
  }

  /** For an exception that the app has caught as a bad index, and whose message it may read. */
  public static void reword(Throwable caught) {
    if (caught.getClass() == ArrayIndexOutOfBoundsException.class) {
      Matcher parts = BAD_INDEX.matcher(String.valueOf(caught.getMessage()));
      if (parts.matches()) {
        String message = parts.replaceFirst("length=$2; index=$1");
        ReflectionHelpers.setField(Throwable.class, caught, "detailMessage", message);
      }
    }
  }
}
