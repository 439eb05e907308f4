package pinchpoint.desktop.graphics;

import android.graphics.Bitmap;
import android.graphics.ImageDecoder;
import java.io.IOException;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowNativeImageDecoder;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;

/** Decodes to a hardware bitmap, as a phone does unless it is told otherwise. */
@Implements(value = ImageDecoder.class, minSdk = 28, callNativeMethodsByDefault = true)
public class ImageDecoderShadow extends ShadowNativeImageDecoder {
  @ForType(ImageDecoder.class)
  interface Real {
    @Direct
    Bitmap decodeBitmapInternal() throws IOException;
  }

  @RealObject private ImageDecoder decoder;

  @Implementation
  protected Bitmap decodeBitmapInternal() throws IOException {
    int allocator = decoder.getAllocator();
    boolean inHardware =
        (allocator == ImageDecoder.ALLOCATOR_DEFAULT
                || allocator == ImageDecoder.ALLOCATOR_HARDWARE)
            && !decoder.isMutableRequired()
            && !decoder.isUnpremultipliedRequired()
            && !decoder.isDecodeAsAlphaMaskEnabled();
    if (!inHardware) {
      return Reflector.reflector(Real.class, decoder).decodeBitmapInternal();
    }
    decoder.setAllocator(ImageDecoder.ALLOCATOR_SOFTWARE);
    try {
      return BitmapShadow.moveToHardware(
          Reflector.reflector(Real.class, decoder).decodeBitmapInternal());
    } finally {
      decoder.setAllocator(allocator);
    }
  }
}
