package pinchpoint.desktop.surfaces;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Rect;
import android.os.Looper;
import android.view.View;
import java.util.function.Supplier;
import org.robolectric.shadows.ShadowChoreographer;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.process.VirtualClock;

/** A surface that records each frame, for its view to show. Any thread may draw on it. */
final class PictureSurface extends ReadableSurface {
  private final View view;
  private volatile Rect frame = new Rect();
  private volatile Frame posted;
  private Frame drawing;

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
    Frame shown = posted;
    if (shown != null) {
      shown.drawOn(canvas, new Rect(0, 0, view.getWidth(), view.getHeight()));
    }
  }

  /** Null, after a frame's wait, if there is no surface or another thread is drawing on it. */
  Canvas tryLock(Rect dirty) {
    return tryLock(dirty, Frame.InSoftware::new);
  }

  private Canvas tryLock(Rect dirty, Supplier<Frame> kind) {
    synchronized (this) {
      Rect size = frame;
      if (!size.isEmpty() && drawing == null) {
        if (dirty != null) {
          dirty.set(size);
        }
        drawing = kind.get();
        return drawing.begin(size.width(), size.height());
      }
    }
    awaitFrame();
    return null;
  }

  @Override
  public Bitmap read() {
    Frame shown = posted;
    Rect size = frame;
    if (shown == null || size.isEmpty()) {
      return null;
    }
    Bitmap pixels = Bitmap.createBitmap(size.width(), size.height(), Bitmap.Config.ARGB_8888);
    shown.drawOn(new Canvas(pixels), size);
    return pixels;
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
    if (Pixels.ACCELERATED) {
      return tryLock(null, Frame.InHardware::new);
    }
    Marks.nothing(Rule.GPU.at("canvas"));
    return tryLock(null);
  }

  @Override
  public void unlockCanvasAndPost(Canvas canvas) {
    synchronized (this) {
      if (drawing == null) {
        return;
      }
      drawing.end();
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
