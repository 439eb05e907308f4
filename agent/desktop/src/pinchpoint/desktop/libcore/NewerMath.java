package pinchpoint.desktop.libcore;

/** The methods of {@code Math} and {@code StrictMath} that Android 15 has and JDK 17 lacks. */
public final class NewerMath {
  private NewerMath() {}

  public static int ceilDiv(int x, int y) {
    return (int) ceilDiv((long) x, (long) y);
  }

  public static long ceilDiv(long x, int y) {
    return ceilDiv(x, (long) y);
  }

  public static long ceilDiv(long x, long y) {
    return Math.floorDiv(x, y) + (x % y == 0 ? 0 : 1);
  }

  public static int ceilMod(int x, int y) {
    return ceilMod((long) x, y);
  }

  public static int ceilMod(long x, int y) {
    return (int) ceilMod(x, (long) y);
  }

  public static long ceilMod(long x, long y) {
    return x - ceilDiv(x, y) * y;
  }

  public static int ceilDivExact(int x, int y) {
    return y == -1 ? Math.negateExact(x) : ceilDiv(x, y);
  }

  public static long ceilDivExact(long x, long y) {
    return y == -1 ? Math.negateExact(x) : ceilDiv(x, y);
  }

  public static int divideExact(int x, int y) {
    return y == -1 ? Math.negateExact(x) : x / y;
  }

  public static long divideExact(long x, long y) {
    return y == -1 ? Math.negateExact(x) : x / y;
  }

  public static int floorDivExact(int x, int y) {
    return y == -1 ? Math.negateExact(x) : Math.floorDiv(x, y);
  }

  public static long floorDivExact(long x, long y) {
    return y == -1 ? Math.negateExact(x) : Math.floorDiv(x, y);
  }

  public static long unsignedMultiplyHigh(long x, long y) {
    return Math.multiplyHigh(x, y) + (x < 0 ? y : 0) + (y < 0 ? x : 0);
  }

  public static int clamp(long value, int min, int max) {
    return (int) clamp(value, (long) min, (long) max);
  }

  public static long clamp(long value, long min, long max) {
    if (min > max) {
      throw new IllegalArgumentException(min + " > " + max);
    }
    return Math.max(min, Math.min(value, max));
  }

  public static float clamp(float value, float min, float max) {
    return (float) clamp((double) value, (double) min, (double) max);
  }

  public static double clamp(double value, double min, double max) {
    if (Double.isNaN(min) || Double.isNaN(max)) {
      throw new IllegalArgumentException((Double.isNaN(min) ? "min" : "max") + " is NaN");
    } else if (Double.compare(min, max) > 0) {
      throw new IllegalArgumentException(min + " > " + max);
    }
    return Math.max(min, Math.min(value, max));
  }
}
