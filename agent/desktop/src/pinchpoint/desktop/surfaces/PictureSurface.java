package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.Picture;
import android.graphics.Rect;
import android.os.Looper;
import android.view.Surface;
import android.view.View;
import org.robolectric.shadows.ShadowChoreographer;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.process.VirtualClock;

/** A surface that records each frame, for its view to show. Any thread may draw on it. */
final class PictureSurface extends Surface {
  private final View view;
  private volatile Rect frame = new Rect();
  private volatile Picture posted;
  private Picture drawing;

  PictureSurface(View view) {
    this.view = view;
  }

  Rect frame() {
    return frame;
  }

  /** An empty size takes the surface away. */
  void resize(int width, int height) {
    frame = new Rect(0, 0, width, height);
  }

  void showOn(Canvas canvas) {
    if (posted != null) {
      canvas.drawPicture(posted, new Rect(0, 0, view.getWidth(), view.getHeight()));
    }
  }

  /** Null, after a frame's wait, if there is no surface or another thread is drawing on it. */
  Canvas tryLock(Rect dirty) {
    synchronized (this) {
      Rect size = frame;
      if (!size.isEmpty() && drawing == null) {
        if (dirty != null) {
          dirty.set(size);
        }
        drawing = new Picture();
        return drawing.beginRecording(size.width(), size.height());
      }
    }
    awaitFrame();
    return null;
  }

  @Override
  public boolean isValid() {
    return !frame.isEmpty();
  }

  @Override
  public Canvas lockCanvas(Rect dirty) {
    return tryLock(dirty);
  }

  @Override
  public Canvas lockHardwareCanvas() {
    Marks.nothing(Rule.GPU.at("canvas"));
    return tryLock(null);
  }

  @Override
  public void unlockCanvasAndPost(Canvas canvas) {
    synchronized (this) {
      if (drawing == null) {
        return;
      }
      drawing.endRecording();
      posted = drawing;
      drawing = null;
    }
    view.postInvalidate();
    awaitFrame();
  }

  /** A display takes one frame at a time, and that is all that slows many a game's loop. */
  private static void awaitFrame() {
    if (Looper.getMainLooper().isCurrentThread()) {
      return;
    }
    try {
      VirtualClock.sleep(ShadowChoreographer.getFrameDelay().toMillis());
    } catch (InterruptedException forTheApp) {
      Thread.currentThread().interrupt();
    }
  }
}
