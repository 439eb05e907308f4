package pinchpoint.desktop.graphics;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.graphics.Bitmap;
import android.hardware.HardwareBuffer;
import android.os.Parcel;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowNativeBitmap;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Static;
import pinchpoint.desktop.surfaces.Pixels;

/**
 * A hardware bitmap is an ordinary one here, which says that it is not. Android's own checks then
 * keep the app from its pixels, and keep it off a software canvas.
 */
@Implements(value = Bitmap.class, callNativeMethodsByDefault = true)
public class BitmapShadow extends ShadowNativeBitmap {
  @ForType(Bitmap.class)
  interface Real {
    @Direct
    Bitmap.Config getConfig();

    @Direct
    Bitmap copy(Bitmap.Config config, boolean isMutable);

    @Static
    Bitmap nativeCopy(long bitmap, int config, boolean isMutable);
  }

  private static final int NATIVE_ARGB_8888 = 5;

  @RealObject private Bitmap bitmap;
  private volatile boolean inHardware;

  /** Not where windows are drawn in software, since they could not show it. */
  static Bitmap moveToHardware(Bitmap bitmap) {
    if (bitmap != null && Pixels.ACCELERATED) {
      Shadow.<BitmapShadow>extract(bitmap).inHardware = true;
    }
    return bitmap;
  }

  @Implementation
  protected Bitmap.Config getConfig() {
    return inHardware ? Bitmap.Config.HARDWARE : reflector(Real.class, bitmap).getConfig();
  }

  @Implementation
  protected Bitmap copy(Bitmap.Config config, boolean isMutable) {
    Real real = reflector(Real.class, bitmap);
    return config == Bitmap.Config.HARDWARE && !isMutable
        ? moveToHardware(real.copy(Bitmap.Config.ARGB_8888, false))
        : real.copy(config, isMutable);
  }

  /** How Android reads a hardware bitmap back. The native one aborts on any other. */
  @Implementation
  protected static Bitmap nativeCopyPreserveInternalConfig(long bitmap) {
    return reflector(Real.class).nativeCopy(bitmap, NATIVE_ARGB_8888, false);
  }

  @Implementation(minSdk = 29)
  protected static Bitmap nativeWrapHardwareBufferBitmap(HardwareBuffer buffer, long colorSpace) {
    return HardwareBuffers.asBitmap(buffer);
  }

  @Implementation(minSdk = 30)
  protected static HardwareBuffer nativeGetHardwareBuffer(long bitmap) {
    return HardwareBuffers.holding(nativeCopyPreserveInternalConfig(bitmap));
  }

  @Override
  @Implementation
  protected void writeToParcel(Parcel parcel, int flags) {
    if (inHardware && !bitmap.isRecycled()) {
      copy(Bitmap.Config.ARGB_8888, false).writeToParcel(parcel, flags);
    } else {
      super.writeToParcel(parcel, flags);
    }
  }
}
