package pinchpoint.desktop.surfaces;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.graphics.Canvas;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.view.ThreadedRenderer;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import org.robolectric.util.reflector.ForType;

/**
 * The display lists of an accelerated window.
 *
 * @param margins the room around the window in which its shadow falls
 */
public record WindowNodes(RenderNode top, Rect margins) implements WindowContent {
  @ForType(ThreadedRenderer.class)
  interface Recorder {
    void updateViewTreeDisplayList(View root);
  }

  /** Has the views that were invalidated record themselves again. */
  public static WindowContent record(View root) {
    reflector(Recorder.class, root.getThreadedRenderer()).updateViewTreeDisplayList(root);
    Rect margins = ((LayoutParams) root.getLayoutParams()).surfaceInsets;
    return new WindowNodes(root.updateDisplayListIfDirty(), new Rect(margins));
  }

  @Override
  public void replay(Canvas screen, Rect frame) {
    // In a layer of its own, what a window erases is not erased from those below.
    int saved =
        screen.saveLayer(
            frame.left - margins.left,
            frame.top - margins.top,
            frame.right + margins.right,
            frame.bottom + margins.bottom,
            null);
    screen.translate(frame.left, frame.top);
    screen.enableZ();
    screen.drawRenderNode(top);
    screen.disableZ();
    screen.restoreToCount(saved);
  }

  @Override
  public boolean isFreed() {
    return !top.hasDisplayList();
  }
}
