package pinchpoint.desktop.graphics;

import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowNativeBitmapFactory;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;
import org.robolectric.util.reflector.Static;

/** Decodes to a hardware bitmap when asked to. */
@Implements(value = BitmapFactory.class, callNativeMethodsByDefault = true)
public class BitmapFactoryShadow extends ShadowNativeBitmapFactory {
  @ForType(BitmapFactory.class)
  interface Real {
    @Static
    @Direct
    void setDensityFromOptions(Bitmap decoded, BitmapFactory.Options options);
  }

  /** Every way of decoding ends here. */
  @Implementation
  protected static void setDensityFromOptions(Bitmap decoded, BitmapFactory.Options options) {
    Reflector.reflector(Real.class).setDensityFromOptions(decoded, options);
    if (options != null && options.inPreferredConfig == Bitmap.Config.HARDWARE) {
      BitmapShadow.moveToHardware(decoded);
    }
  }
}
