package cases;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntSupplier;

/** Uses every family of Dalvik instruction, and reports what each gave. */
public final class Language {
  private static final int[] INTS = {0, 1, -1, 7, 33, -129, 70000, Integer.MIN_VALUE};
  private static final long[] LONGS = {0, -1, 65, 1L << 40, Long.MAX_VALUE};
  private static final float[] FLOATS = {0f, -0f, 1.5f, -3e20f, Float.NaN};
  private static final double[] DOUBLES = {0, -2.25, 1e300, Double.NaN};

  private static final List<Object> seen = new ArrayList<>();

  @Retention(RetentionPolicy.RUNTIME)
  @interface Tag {
    int[] sizes() default {4, 5};

    RetentionPolicy policy() default RetentionPolicy.CLASS;

    Class<?> type();
  }

  private Language() {}

  public static Object run() throws Exception {
    // Often enough for the JIT to compile it all: it, too, must accept unverified code.
    for (int round = 0; round < 300; round++) {
      seen.clear();
      integers();
      reals();
      arrays(INTS[1] + 1);
      control();
    }
    reflection();
    return seen;
  }

  private static void note(Object... values) {
    seen.addAll(Arrays.asList(values));
  }

  private static void integers() {
    for (int a : INTS) {
      note(-a, ~a, (byte) a, (int) (char) a, (short) a, (long) a, (float) a, (double) a);
      note(a + 3, 3 - a, 300 - a, a * 300, a / 7, a % 300, a & 9, a | 300, a ^ 9, a << 3, a >>> 3);
      for (int b : INTS) {
        note(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, a < b, a >= b);
        try {
          note(a / b, a % b);
        } catch (ArithmeticException expected) {
          note("zero", a);
        }
      }
    }
    for (long a : LONGS) {
      note(-a, ~a, (int) a, (float) a, (double) a);
      for (long b : LONGS) {
        note(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, a > b, a == b);
        note(a / (b | 1), a % (b | 1));
      }
    }
  }

  private static void reals() {
    for (float a : FLOATS) {
      note(-a, (int) a, (long) a, (double) a);
      for (float b : FLOATS) {
        note(a + b, a - b, a * b, a / b, a % b, a < b, a > b, a == b);
      }
    }
    for (double a : DOUBLES) {
      note(-a, (int) a, (long) a, (float) a);
      for (double b : DOUBLES) {
        note(a + b, a - b, a * b, a / b, a % b, a <= b, a >= b, a != b);
      }
    }
  }

  private static void arrays(int size) {
    float[][] grid = new float[size][size];
    double[][] wide = new double[size][size];
    grid[1][0] = FLOATS[2];
    grid[0][1] = grid[1][0];
    wide[1][1] = wide[0][0] + 1;
    note(Arrays.deepToString(grid), Arrays.deepToString(wide));
    byte[] bytes = {1, -2, 3};
    char[] chars = {'a', '\uffee', 'c'};
    short[] shorts = {-300, 2, 3};
    boolean[] flags = {true, false, true};
    bytes[0] += bytes[size];
    chars[0] += chars[size];
    shorts[0] += shorts[size];
    flags[1] = flags[size];
    note(bytes[0], (int) chars[0], (int) chars[1], shorts[0], flags[1], INTS.clone().length);
  }

  private static void control() {
    for (int value : INTS) {
      switch (value) {
        case -1:
        case 0:
          note("small");
          break;
        case 1:
          note("one");
          break;
        default:
          note(sparse(value));
      }
      IntSupplier lambda = () -> value * 2;
      note(lambda.getAsInt(), locked(value > 5 ? seen : null));
    }
    List<String> words = Arrays.asList("pinch", "a", "tap");
    words.sort(Comparator.comparing(String::length));
    note(words.toString());
  }

  private static String sparse(int value) {
    switch (value) {
      case Integer.MIN_VALUE:
        return "least";
      case 70000:
        return "far";
      default:
        return null;
    }
  }

  private static synchronized long locked(Object lock) {
    long state = 1;
    try {
      synchronized (lock) {
        state = 2;
        note(((String) lock).length());
      }
    } catch (NullPointerException | ClassCastException expected) {
      state += 10;
    } finally {
      note(state);
    }
    return state;
  }

  @Tag(type = String.class)
  public static <T extends Number> List<T> described(@Tag(type = int.class, sizes = 9) T value)
      throws java.io.IOException {
    return null;
  }

  private static void reflection() throws Exception {
    Method method = Language.class.getDeclaredMethod("described", Number.class);
    Tag tag = method.getAnnotation(Tag.class);
    Tag onParameter = (Tag) method.getParameterAnnotations()[0][0];
    note(
        method.toGenericString(), tag.type(), tag.policy(), tag.sizes()[1], onParameter.sizes()[0]);
    class Local {}
    Class<?> anonymous = new ArrayList<String>() {}.getClass();
    note(anonymous.isAnonymousClass(), anonymous.getGenericSuperclass());
    note(Local.class.getSimpleName(), Local.class.getEnclosingMethod().getName());
    note(Tag.class.getDeclaringClass(), Tag.class.getSimpleName());
    StackTraceElement here = new Throwable().getStackTrace()[0];
    note(here.getFileName(), here.getLineNumber());
  }
}
