package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Picture;
import android.graphics.PorterDuff;
import android.graphics.Rect;
import android.view.View;

/**
 * What a window that is not accelerated shows: the recording of its last dirty area, over those
 * before it. As in Android's software rendering, views outside that area are not drawn.
 */
public record WindowPicture(Picture patch, Rect area, WindowPicture under, int depth)
    implements WindowContent {
  private static final int MAX_DEPTH = 60;

  /** Draws the dirty area on top of {@code before}, which is null for a window's first frame. */
  public static WindowPicture draw(View root, Rect dirty, WindowPicture before) {
    Rect whole = new Rect(0, 0, root.getWidth(), root.getHeight());
    boolean afresh = before == null || before.depth == MAX_DEPTH || dirty.contains(whole);
    Rect area = afresh ? whole : dirty;
    Picture patch = new Picture();
    Canvas canvas = SoftwareCanvasShadow.beginRecording(patch, whole.width(), whole.height());
    canvas.clipRect(area);
    root.draw(canvas);
    patch.endRecording();
    if (afresh) {
      return new WindowPicture(patch, area, null, 1);
    }
    WindowPicture under = area.contains(before.area) ? before.under : before;
    return new WindowPicture(patch, area, under, under == null ? 1 : under.depth + 1);
  }

  @Override
  public void replay(Canvas screen, Rect frame) {
    int saved = screen.saveLayer(frame.left, frame.top, frame.right, frame.bottom, null);
    screen.translate(frame.left, frame.top);
    replayPatches(screen);
    screen.restoreToCount(saved);
  }

  private void replayPatches(Canvas window) {
    if (under != null) {
      under.replayPatches(window);
    }
    window.save();
    window.clipRect(area);
    window.drawColor(Color.TRANSPARENT, PorterDuff.Mode.CLEAR);
    window.drawPicture(patch);
    window.restore();
  }
}
