package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.Picture;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowNativeCanvas;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;

/**
 * A picture accepts hardware bitmaps and shaders. One that stands for the software canvas of a
 * window or a surface refuses them, as that does.
 */
@Implements(className = "android.graphics.Picture$PictureCanvas", minSdk = 29)
public class SoftwareCanvasShadow extends ShadowNativeCanvas {
  @ForType(className = "android.graphics.Picture$PictureCanvas")
  interface Real {
    @Direct
    void onHwBitmapInSwMode();

    @Direct
    boolean onHwFeatureInSwMode();
  }

  @RealObject private Canvas canvas;
  private boolean refuses;

  static Canvas beginRecording(Picture picture, int width, int height) {
    Canvas canvas = picture.beginRecording(width, height);
    if (Pixels.ACCELERATED) {
      Shadow.<SoftwareCanvasShadow>extract(canvas).refuses = true;
    }
    return canvas;
  }

  @Implementation(maxSdk = 32)
  protected void onHwBitmapInSwMode() {
    if (refuses) {
      throw new IllegalArgumentException("Software rendering doesn't support hardware bitmaps");
    }
    Reflector.reflector(Real.class, canvas).onHwBitmapInSwMode();
  }

  @Implementation(minSdk = 33)
  protected boolean onHwFeatureInSwMode() {
    return refuses || Reflector.reflector(Real.class, canvas).onHwFeatureInSwMode();
  }
}
