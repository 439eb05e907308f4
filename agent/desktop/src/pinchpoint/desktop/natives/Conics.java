package pinchpoint.desktop.natives;

/** Turns a conic into quadratic curves, for androidx.graphics.path. */
public final class Conics {
  private static final int MAX_CURVES = 32;

  private Conics() {}

  /**
   * Returns the number of curves. Each takes four floats of {@code out}, and the last point two
   * more. If they do not fit, nothing is written and the caller asks again.
   */
  public static int internalConicToQuadratics(
      float[] points, int offset, float[] out, float weight, float tolerance) {
    Conic whole =
        new Conic(
            Point.at(points, offset),
            Point.at(points, offset + 2),
            Point.at(points, offset + 4),
            weight);
    int count = 1;
    for (double error = whole.error(); error > tolerance && count < MAX_CURVES; error /= 4) {
      count *= 2;
    }
    if (out.length >= 4 * count + 2) {
      whole.start.put(out, 0);
      whole.put(count, out, 2);
    }
    return count;
  }

  private record Point(float x, float y) {
    static Point at(float[] points, int index) {
      return new Point(points[index], points[index + 1]);
    }

    Point towards(Point other, float share) {
      return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
    }

    void put(float[] out, int index) {
      out[index] = x;
      out[index + 1] = y;
    }
  }

  private record Conic(Point start, Point control, Point end, float weight) {
    /** How far its middle lies from that of the quadratic curve with the same points. */
    double error() {
      return Math.abs((weight - 1) / (4 * (weight + 1)))
          * Math.hypot(start.x - 2 * control.x + end.x, start.y - 2 * control.y + end.y);
    }

    void put(int count, float[] out, int index) {
      if (count == 1) {
        control.put(out, index);
        end.put(out, index + 2);
        return;
      }
      float pull = weight / (1 + weight);
      Point first = start.towards(control, pull);
      Point second = end.towards(control, pull);
      Point middle = first.towards(second, 0.5f);
      float halfWeight = (float) Math.sqrt((1 + weight) / 2);
      new Conic(start, first, middle, halfWeight).put(count / 2, out, index);
      new Conic(middle, second, end, halfWeight).put(count / 2, out, index + 2 * count);
    }
  }
}
