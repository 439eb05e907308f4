package pinchpoint.desktop.surfaces;

import android.content.res.Resources;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.HardwareRenderer;
import android.graphics.PixelFormat;
import android.graphics.RenderNode;
import android.media.Image;
import android.media.ImageReader;
import android.util.DisplayMetrics;
import java.util.function.Consumer;
import pinchpoint.desktop.platform.ApiLevel;

/** Turns recorded drawing into pixels, with HWUI where this API level has it. Any thread. */
public final class Pixels {
  /** Below this level, the native runtime has no renderer that draws off the screen. */
  public static final boolean ACCELERATED = ApiLevel.isAtLeast(29);

  private Pixels() {}

  /** The bitmap's size is the scene's, times {@code scale}. */
  public static synchronized Bitmap of(int width, int height, float scale, Consumer<Canvas> scene) {
    Bitmap bitmap =
        Bitmap.createBitmap(
            Math.round(width * scale), Math.round(height * scale), Bitmap.Config.ARGB_8888);
    Consumer<Canvas> scaled =
        canvas -> {
          canvas.scale(scale, scale);
          scene.accept(canvas);
        };
    if (ACCELERATED) {
      Hwui.render(scaled, scale, bitmap);
    } else {
      scaled.accept(new Canvas(bitmap));
    }
    return bitmap;
  }

  private static final class Hwui {
    // The light of Android's default theme.
    private static final float LIGHT_HEIGHT_DP = 500;
    private static final float LIGHT_RADIUS_DP = 800;
    private static final float AMBIENT_SHADOW = 0.039f;
    private static final float SPOT_SHADOW = 0.19f;

    /** One for good, since a renderer that ends frees the display lists that it has drawn. */
    private static final HardwareRenderer RENDERER = new HardwareRenderer();

    private static final RenderNode SCENE = new RenderNode("screen");

    static void render(Consumer<Canvas> scene, float scale, Bitmap target) {
      SCENE.setPosition(0, 0, target.getWidth(), target.getHeight());
      try {
        scene.accept(SCENE.beginRecording());
      } finally {
        SCENE.endRecording();
      }
      DisplayMetrics screen = Resources.getSystem().getDisplayMetrics();
      try (ImageReader reader =
          ImageReader.newInstance(
              target.getWidth(), target.getHeight(), PixelFormat.RGBA_8888, 1)) {
        RENDERER.setOpaque(false);
        RENDERER.setSurface(reader.getSurface());
        RENDERER.setLightSourceGeometry(
            screen.widthPixels * scale / 2,
            0,
            LIGHT_HEIGHT_DP * screen.density,
            LIGHT_RADIUS_DP * screen.density * scale);
        RENDERER.setLightSourceAlpha(AMBIENT_SHADOW, SPOT_SHADOW);
        RENDERER.setContentRoot(SCENE);
        RENDERER.createRenderRequest().setWaitForPresent(true).syncAndDraw();
        try (Image image = reader.acquireNextImage()) {
          target.copyPixelsFromBuffer(image.getPlanes()[0].getBuffer());
        } finally {
          RENDERER.setSurface(null);
        }
      }
    }
  }
}
