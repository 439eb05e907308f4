package pinchpoint.desktop.input;

import java.util.ArrayDeque;
import java.util.Deque;

/** One finger's recent positions on one axis, and Android's estimate of its speed from them. */
final class PointerHistory {
  private static final int MAX_SAMPLES = 20;
  private static final long HORIZON_MS = 100;

  private record Sample(long timeMs, float position) {}

  private final Deque<Sample> samples = new ArrayDeque<>();

  void add(long timeMs, float position) {
    if (!samples.isEmpty() && samples.getLast().timeMs == timeMs) {
      samples.removeLast();
    }
    samples.addLast(new Sample(timeMs, position));
    while (samples.size() > MAX_SAMPLES || timeMs - samples.getFirst().timeMs > HORIZON_MS) {
      samples.removeFirst();
    }
  }

  /** The slope, at the newest sample, of the least-squares parabola. Two samples give a line. */
  double pixelsPerMs() {
    int count = samples.size();
    if (count < 2) {
      return 0;
    }
    Sample newest = samples.getLast();
    // The sums of t^n, and of x t^n.
    double[] t = new double[5];
    double[] x = new double[5];
    for (Sample sample : samples) {
      for (int n = 0; n < t.length; n++) {
        double power = Math.pow(sample.timeMs - newest.timeMs, n);
        t[n] += power;
        x[n] += power * (sample.position - newest.position);
      }
    }
    double tt = t[2] - t[1] * t[1] / count;
    double tx = x[1] - t[1] * x[0] / count;
    if (count == 2) {
      return tx / tt;
    }
    double tq = t[3] - t[1] * t[2] / count;
    double qq = t[4] - t[2] * t[2] / count;
    double qx = x[2] - t[2] * x[0] / count;
    return (tx * qq - qx * tq) / (tt * qq - tq * tq);
  }
}
