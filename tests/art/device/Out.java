import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** What a generated program has shown, in words that do not depend on the runtime. */
public final class Out {
  /** The desktop gives these ART's messages. */
  private static final List<Class<?>> REWORDED =
      Arrays.asList(
          ArithmeticException.class,
          ArrayIndexOutOfBoundsException.class,
          ClassCastException.class,
          NegativeArraySizeException.class);

  private static final StringBuilder SHOWN = new StringBuilder();

  private Out() {}

  public static void show(int value) {
    SHOWN.append(value).append('|');
  }

  public static void show(long value) {
    SHOWN.append(value).append("L|");
  }

  public static void show(float value) {
    SHOWN.append(Float.toHexString(value)).append("f|");
  }

  public static void show(double value) {
    SHOWN.append(Double.toHexString(value)).append('|');
  }

  public static void show(Object value) {
    SHOWN.append(describe(value)).append('|');
  }

  public static void name(Throwable caught) {
    show(caught);
  }

  public static void explain(Throwable caught) {
    show(REWORDED.contains(caught.getClass()) ? caught.toString() : caught);
  }

  static String take() {
    String shown = SHOWN.toString();
    SHOWN.setLength(0);
    return shown;
  }

  private static String describe(Object value) {
    if (value == null || value instanceof String || value instanceof Class) {
      return String.valueOf(value);
    } else if (!value.getClass().isArray()) {
      return value.getClass().getName();
    }
    StringBuilder items = new StringBuilder(value.getClass().getName());
    for (int i = 0; i < Array.getLength(value); i++) {
      Object item = Array.get(value, i);
      if (value instanceof Object[]) {
        // An array may hold itself.
        items.append(' ').append(item == null ? null : item.getClass().getName());
      } else {
        items.append(' ').append(Integer.toHexString(item.hashCode()));
      }
    }
    return items.toString();
  }
}
