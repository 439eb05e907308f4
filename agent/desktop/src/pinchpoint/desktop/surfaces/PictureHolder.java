package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.view.Surface;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/** Gives a SurfaceView a surface while it is shown, and tells the app's callbacks. */
final class PictureHolder implements SurfaceHolder {
  final PictureSurface surface;

  private final SurfaceView view;
  private final Set<Callback> callbacks = new CopyOnWriteArraySet<>();
  private Rect fixedSize;
  private int format = PixelFormat.RGB_565;

  PictureHolder(SurfaceView view) {
    this.view = view;
    surface = new PictureSurface(view);
  }

  void update(boolean shown) {
    Rect size = fixedSize != null ? fixedSize : new Rect(0, 0, view.getWidth(), view.getHeight());
    boolean existed = surface.isValid();
    if (!shown || size.isEmpty()) {
      if (existed) {
        callbacks.forEach(callback -> callback.surfaceDestroyed(this));
        surface.resize(0, 0);
      }
    } else if (!size.equals(surface.frame())) {
      surface.resize(size.width(), size.height());
      if (!existed) {
        callbacks.forEach(callback -> callback.surfaceCreated(this));
      }
      callbacks.forEach(each -> each.surfaceChanged(this, format, size.width(), size.height()));
      for (Callback callback : callbacks) {
        if (callback instanceof Callback2 redrawing) {
          redrawing.surfaceRedrawNeededAsync(this, () -> {});
        }
      }
    }
  }

  @Override
  public void addCallback(Callback callback) {
    // A GL renderer needs a GPU. Its view still takes touches, as one whose surface is late would.
    if (!(callback instanceof android.opengl.GLSurfaceView)) {
      callbacks.add(callback);
    }
  }

  @Override
  public void removeCallback(Callback callback) {
    callbacks.remove(callback);
  }

  @Override
  public boolean isCreating() {
    return false;
  }

  @Override
  @Deprecated
  public void setType(int ignoredByAndroidToo) {}

  @Override
  public void setFixedSize(int width, int height) {
    fixedSize = new Rect(0, 0, width, height);
    view.post(view::requestLayout);
  }

  @Override
  public void setSizeFromLayout() {
    fixedSize = null;
    view.post(view::requestLayout);
  }

  @Override
  public void setFormat(int requested) {
    format = requested == PixelFormat.OPAQUE ? PixelFormat.RGB_565 : requested;
  }

  @Override
  public void setKeepScreenOn(boolean on) {
    view.post(() -> view.setKeepScreenOn(on));
  }

  @Override
  public Canvas lockCanvas() {
    return surface.tryLock(null);
  }

  @Override
  public Canvas lockCanvas(Rect dirty) {
    return surface.tryLock(dirty);
  }

  @Override
  public Canvas lockHardwareCanvas() {
    return surface.lockHardwareCanvas();
  }

  @Override
  public void unlockCanvasAndPost(Canvas canvas) {
    surface.unlockCanvasAndPost(canvas);
  }

  @Override
  public Rect getSurfaceFrame() {
    return surface.frame();
  }

  @Override
  public Surface getSurface() {
    return surface;
  }
}
