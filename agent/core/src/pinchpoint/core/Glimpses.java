package pinchpoint.core;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.os.SystemClock;
import android.util.Base64;
import android.view.View;
import java.io.ByteArrayOutputStream;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Small pictures of the touched window, at the moments that a timeline asks for. */
final class Glimpses {
  private static final int MAX_GLIMPSES = 8;
  // The host counts on this to turn a view's bounds into a part of a picture.
  private static final int SHRINK = 4;

  private final JSONArray timesMs;
  private final Timeline.Frame first;
  private final Platform platform;
  private final JSONArray taken = new JSONArray();
  private long start;
  private View root;

  /** {@code body} is that of any request. */
  Glimpses(JSONObject body, Platform platform) throws JSONException {
    JSONObject timeline = body.optJSONObject("timeline");
    JSONArray asked = timeline == null ? null : timeline.optJSONArray("glimpses_ms");
    this.timesMs = asked == null ? new JSONArray() : asked;
    this.first =
        timesMs.length() == 0
            ? null
            : new Timeline.Frame(timeline.getJSONArray("frames").getJSONObject(0), Tool.FINGER);
    this.platform = platform;
  }

  /** Takes the picture from before the first finger lands. Returns the gesture's start time. */
  long begin() throws AppFailure {
    if (first != null) {
      root = platform.onMain(() -> Windows.rootAt(first.coords[0].x, first.coords[0].y));
      take();
    }
    start = SystemClock.uptimeMillis();
    return start;
  }

  /** Takes those that are due by this time of the gesture, each at its moment. */
  void takeUntil(int timeMs) throws AppFailure {
    while (first != null && taken.length() <= Math.min(timesMs.length(), MAX_GLIMPSES)) {
      int dueMs = timesMs.optInt(taken.length() - 1);
      if (dueMs > timeMs) {
        return;
      }
      platform.runUntil(start + dueMs);
      take();
    }
  }

  /** Takes the picture of the settled window, and adds them all to the outcome. */
  void endIn(JSONObject outcome) throws AppFailure, JSONException {
    if (first != null) {
      take();
      outcome.put("glimpses", taken);
    }
  }

  private void take() throws AppFailure {
    Bitmap picture = platform.onMain(this::draw);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    if (picture != null) {
      picture.compress(Bitmap.CompressFormat.PNG, 100, png);
      picture.recycle();
    }
    taken.put(Base64.encodeToString(png.toByteArray(), Base64.NO_WRAP));
  }

  /** From the screen's corner. Null if the window is gone, or cannot be drawn so. */
  private Bitmap draw() {
    if (root == null || !root.isAttachedToWindow()) {
      return null;
    }
    Rect frame = Windows.frameOf(root);
    try {
      Bitmap picture =
          Bitmap.createBitmap(frame.right / SHRINK, frame.bottom / SHRINK, Bitmap.Config.ARGB_8888);
      picture.eraseColor(Color.GRAY);
      Canvas canvas = new Canvas(picture);
      canvas.scale(1f / SHRINK, 1f / SHRINK);
      canvas.translate(frame.left, frame.top);
      root.draw(canvas);
      return picture;
    } catch (RuntimeException | LinkageError needsTheGpu) {
      return null;
    }
  }
}
