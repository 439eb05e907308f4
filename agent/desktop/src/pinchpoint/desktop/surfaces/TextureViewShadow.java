package pinchpoint.desktop.surfaces;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.view.TextureView;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowView;
import org.robolectric.util.ReflectionHelpers;

/** Makes the texture on the first draw, as TextureView does. Resizing and ending it are its own. */
@Implements(TextureView.class)
public class TextureViewShadow extends ShadowView {
  @RealObject private TextureView view;
  private PictureSurface surface;

  @Override
  @Implementation
  protected void draw(Canvas canvas) {
    surface().resize(view.getWidth(), view.getHeight());
    if (!view.isAvailable()) {
      SurfaceTexture texture = new SurfaceTexture(/* singleBufferMode= */ false);
      SurfaceShadow.connect(texture, surface());
      ReflectionHelpers.setField(TextureView.class, view, "mSurface", texture);
      TextureView.SurfaceTextureListener listener = view.getSurfaceTextureListener();
      if (listener != null) {
        listener.onSurfaceTextureAvailable(texture, view.getWidth(), view.getHeight());
      }
    }
    surface().showOn(canvas);
  }

  @Implementation
  protected Canvas lockCanvas(Rect dirty) {
    return view.isAvailable() ? surface().tryLock(dirty) : null;
  }

  @Implementation
  protected void unlockCanvasAndPost(Canvas canvas) {
    surface().unlockCanvasAndPost(canvas);
  }

  @Implementation
  protected Bitmap getBitmap(Bitmap target) {
    if (target != null) {
      surface().showOn(new Canvas(target));
    }
    return target;
  }

  private synchronized PictureSurface surface() {
    if (surface == null) {
      surface = new PictureSurface(view);
    }
    return surface;
  }
}
