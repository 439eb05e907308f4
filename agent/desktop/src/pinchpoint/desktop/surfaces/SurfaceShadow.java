package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.view.Surface;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowNativeSurface;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;

/** A surface that the app makes for a TextureView's texture draws on that view. */
@Implements(value = Surface.class, callNativeMethodsByDefault = true)
public class SurfaceShadow extends ShadowNativeSurface {
  @ForType(value = Surface.class, direct = true)
  interface Real {
    boolean isValid();

    Canvas lockCanvas(Rect dirty);

    Canvas lockHardwareCanvas();

    void unlockCanvasAndPost(Canvas canvas);
  }

  private static final Map<SurfaceTexture, WeakReference<PictureSurface>> OF_VIEWS =
      Collections.synchronizedMap(new WeakHashMap<>());

  @RealObject private Surface surface;
  private volatile PictureSurface ofView;

  static void connect(SurfaceTexture texture, PictureSurface ofView) {
    OF_VIEWS.put(texture, new WeakReference<>(ofView));
  }

  @Filter(order = Filter.Order.AFTER)
  protected void __constructor__(SurfaceTexture texture) {
    WeakReference<PictureSurface> connected = OF_VIEWS.get(texture);
    ofView = connected == null ? null : connected.get();
  }

  @Implementation
  protected boolean isValid() {
    return ofView != null || real().isValid();
  }

  @Implementation
  protected Canvas lockCanvas(Rect dirty) {
    PictureSurface target = ofView;
    return target != null ? target.lockCanvas(dirty) : real().lockCanvas(dirty);
  }

  @Implementation
  protected Canvas lockHardwareCanvas() {
    PictureSurface target = ofView;
    return target != null ? target.lockHardwareCanvas() : real().lockHardwareCanvas();
  }

  @Override
  @Implementation
  protected void unlockCanvasAndPost(Canvas canvas) {
    PictureSurface target = ofView;
    if (target != null) {
      target.unlockCanvasAndPost(canvas);
    } else {
      real().unlockCanvasAndPost(canvas);
      super.unlockCanvasAndPost(canvas);
    }
  }

  @Override
  @Filter(order = Filter.Order.AFTER)
  protected void release() {
    ofView = null;
    super.release();
  }

  private Real real() {
    return Reflector.reflector(Real.class, surface);
  }
}
