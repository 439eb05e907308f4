package pinchpoint.desktop.natives;

import android.graphics.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The segments of a path for androidx.graphics.path, below API level 34. The library reads Skia's
 * memory there. These levels give Java only the path's outline, so curves come as short lines.
 */
public final class PathIterators {
  // The order of the library's PathSegment.Type.
  private static final int MOVE = 0;
  private static final int LINE = 1;
  private static final int CLOSE = 5;
  private static final int DONE = 6;

  private static final float ERROR_PX = 0.25f;

  private record Segment(int verb, float... points) {}

  private record Walk(Deque<Segment> left, int size) {}

  private static final Handles<Walk> WALKS = new Handles<>();

  private PathIterators() {}

  public static long createInternalPathIterator(Path path, int conics, float tolerance) {
    Deque<Segment> segments = new ArrayDeque<>();
    // Each point is a share of the whole length, an x and a y. A jump adds nothing to the share.
    float[] outline = path.isEmpty() ? new float[0] : path.approximate(ERROR_PX);
    int start = 0;
    for (int i = 0; i < outline.length; i += 3) {
      if (i > 0 && isSamePoint(outline, i, i - 3)) {
        continue;
      } else if (i == 0 || outline[i] == outline[i - 3]) {
        start = i;
        segments.add(new Segment(MOVE, outline[i + 1], outline[i + 2]));
        continue;
      }
      segments.add(
          new Segment(LINE, outline[i - 2], outline[i - 1], outline[i + 1], outline[i + 2]));
      if (isSamePoint(outline, i, start)) {
        segments.add(new Segment(CLOSE));
      }
    }
    return WALKS.add(new Walk(segments, segments.size()));
  }

  public static void destroyInternalPathIterator(long walk) {
    WALKS.remove(walk);
  }

  public static boolean internalPathIteratorHasNext(long walk) {
    return !WALKS.get(walk).left.isEmpty();
  }

  public static int internalPathIteratorNext(long walk, float[] points, int offset) {
    Segment next = WALKS.get(walk).left.poll();
    if (next == null) {
      return DONE;
    }
    System.arraycopy(next.points, 0, points, offset, next.points.length);
    return next.verb;
  }

  public static int internalPathIteratorPeek(long walk) {
    Segment next = WALKS.get(walk).left.peek();
    return next == null ? DONE : next.verb;
  }

  public static int internalPathIteratorRawSize(long walk) {
    return WALKS.get(walk).size;
  }

  public static int internalPathIteratorSize(long walk) {
    return WALKS.get(walk).size;
  }

  private static boolean isSamePoint(float[] outline, int one, int other) {
    return outline[one + 1] == outline[other + 1] && outline[one + 2] == outline[other + 2];
  }
}
