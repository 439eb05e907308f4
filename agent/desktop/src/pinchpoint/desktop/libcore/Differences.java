package pinchpoint.desktop.libcore;

import java.lang.constant.ClassDesc;
import java.lang.ref.Reference;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.robolectric.util.ReflectionHelpers;

/** Small ways in which ART differs from the JVM, where an app can tell. */
public final class Differences {
  private static final Pattern BAD_INDEX =
      Pattern.compile("Index (-?\\d+) out of bounds for length (\\d+)");
  private static final Pattern BAD_CAST =
      Pattern.compile("class (\\S+) cannot be cast to class (\\S+) \\(.*");

  private Differences() {}

  /** This clears the sign of a NaN too. */
  public static float abs(float value) {
    return Float.intBitsToFloat(Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
  }

  /** Too little room is the array's fault on Android, and the string's in the JDK. */
  public static void getChars(String text, int start, int end, char[] target, int at) {
    if (start >= 0 && end <= text.length() && start <= end) {
      if (at < 0 || end - start > target.length - at) {
        throw new ArrayIndexOutOfBoundsException("length=" + target.length + "; dstBegin=" + at);
      }
    }
    text.getChars(start, end, target, at);
  }

  /** The JVM would miss the objects that the last collection has yet to hand over. */
  public static void runFinalization() {
    boolean waited = true;
    while (waited) {
      waited = ReflectionHelpers.callStaticMethod(Reference.class, "waitForReferenceProcessing");
    }
    System.runFinalization();
  }

  public static void runFinalization(Runtime runtime) {
    runFinalization();
  }

  public static Locale localeOf(String language) {
    return new Locale(language);
  }

  public static Locale localeOf(String language, String country) {
    return new Locale(language, country);
  }

  public static Locale localeOf(String language, String country, String variant) {
    return new Locale(language, country, variant);
  }

  /** For an exception that the app has caught, and whose message it may read. */
  public static void reword(Throwable caught) {
    String message = null;
    if (caught.getClass() == ArrayIndexOutOfBoundsException.class) {
      Matcher parts = BAD_INDEX.matcher(String.valueOf(caught.getMessage()));
      message = parts.matches() ? parts.replaceFirst("length=$2; index=$1") : null;
    } else if (caught.getClass() == ClassCastException.class) {
      Matcher parts = BAD_CAST.matcher(String.valueOf(caught.getMessage()));
      if (parts.matches()) {
        message = asInSource(parts.group(1)) + " cannot be cast to " + asInSource(parts.group(2));
      }
    } else if (caught.getClass() == ArithmeticException.class) {
      message = "/ by zero".equals(caught.getMessage()) ? "divide by zero" : null;
    }
    if (message != null) {
      ReflectionHelpers.setField(Throwable.class, caught, "detailMessage", message);
    }
  }

  /** Such as {@code int[]} for {@code [I}. */
  private static String asInSource(String className) {
    String element = className.substring(className.lastIndexOf('[') + 1);
    int dimensions = className.length() - element.length();
    if (dimensions > 0) {
      element =
          element.startsWith("L")
              ? element.substring(1, element.length() - 1)
              : ClassDesc.ofDescriptor(element).displayName();
    }
    return element + "[]".repeat(dimensions);
  }
}
