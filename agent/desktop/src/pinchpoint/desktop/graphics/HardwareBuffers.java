package pinchpoint.desktop.graphics;

import android.graphics.Bitmap;
import android.graphics.HardwareBufferRenderer;
import android.graphics.HardwareRenderer;
import android.graphics.RenderNode;
import android.hardware.HardwareBuffer;
import android.media.Image;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowNativeImageReaderSurfaceImage;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** The pixels of hardware buffers, by which an app gets a bitmap from a renderer of its own. */
public final class HardwareBuffers {
  private static final Map<HardwareBuffer, Bitmap> PIXELS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private HardwareBuffers() {}

  /** The bitmap must not change afterwards. */
  static HardwareBuffer holding(Bitmap pixels) {
    HardwareBuffer buffer =
        HardwareBuffer.create(
            pixels.getWidth(),
            pixels.getHeight(),
            HardwareBuffer.RGBA_8888,
            /* layers= */ 1,
            HardwareBuffer.USAGE_GPU_SAMPLED_IMAGE | HardwareBuffer.USAGE_GPU_COLOR_OUTPUT);
    PIXELS.put(buffer, pixels);
    return buffer;
  }

  static Bitmap asBitmap(HardwareBuffer buffer) {
    Bitmap pixels = PIXELS.get(buffer);
    return (pixels != null ? pixels : blank(buffer.getWidth(), buffer.getHeight()))
        .copy(Bitmap.Config.HARDWARE, false);
  }

  private static Bitmap blank(int width, int height) {
    return Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
  }

  @Implements(
      className = "android.media.ImageReader$SurfaceImage",
      minSdk = 28,
      callNativeMethodsByDefault = true)
  public static class ImageShadow extends ShadowNativeImageReaderSurfaceImage {
    @RealObject private Image image;

    @Override
    @Implementation
    protected synchronized HardwareBuffer nativeGetHardwareBuffer() {
      Bitmap pixels = blank(image.getWidth(), image.getHeight());
      pixels.copyPixelsFromBuffer(image.getPlanes()[0].getBuffer().duplicate().rewind());
      return holding(pixels);
    }
  }

  /** The native runtime lacks this renderer, and would end the JVM on its first use. */
  @Implements(className = "android.graphics.HardwareBufferRenderer", minSdk = 34)
  public static class RendererShadow {
    @Implementation
    protected static long nCreateRootRenderNode() {
      return ReflectionHelpers.callStaticMethod(HardwareRenderer.class, "nCreateRootRenderNode");
    }

    /** Anything but zero, which stands for a closed one. */
    @Implementation
    protected static long nCreateHardwareBufferRenderer(HardwareBuffer buffer, long root) {
      return root;
    }

    @Implementation
    protected static long nGetFinalizer() {
      return 0;
    }

    @Implementation
    protected static void nDestroyRootRenderNode(long root) {}

    @Implementation
    protected static void nSetLightGeometry(long renderer, float x, float y, float z, float size) {}

    @Implementation
    protected static void nSetLightAlpha(long renderer, float ambient, float spot) {}
  }

  @Implements(className = "android.graphics.HardwareBufferRenderer$RenderRequest", minSdk = 34)
  public static class RequestShadow {
    private static final int NO_FENCE = -1;

    @RealObject private Object request;

    @Implementation
    protected void draw(Executor executor, Consumer<Object> done) {
      HardwareBufferRenderer renderer = ReflectionHelpers.getField(request, "this$0");
      if (renderer.isClosed()) {
        throw new IllegalStateException("Attempt to draw with a closed HardwareBufferRenderer");
      }
      HardwareBuffer buffer = ReflectionHelpers.getField(renderer, "mHardwareBuffer");
      RenderNode root = ReflectionHelpers.getField(renderer, "mRootNode");
      PIXELS.put(
          buffer,
          HardwareRenderer.createHardwareBitmap(root, buffer.getWidth(), buffer.getHeight()));
      Consumer<Object> onExecutor = result -> executor.execute(() -> done.accept(result));
      ReflectionHelpers.callStaticMethod(
          HardwareBufferRenderer.class,
          "invokeRenderCallback",
          ClassParameter.from(Consumer.class, onExecutor),
          ClassParameter.from(int.class, NO_FENCE),
          ClassParameter.from(int.class, HardwareBufferRenderer.RenderResult.SUCCESS));
    }
  }
}
