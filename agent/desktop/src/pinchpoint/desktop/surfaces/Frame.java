package pinchpoint.desktop.surfaces;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.HardwareRenderer;
import android.graphics.Picture;
import android.graphics.Rect;
import android.graphics.RenderNode;

/** One frame that the app draws on a surface. */
interface Frame {
  Canvas begin(int width, int height);

  void end();

  void drawOn(Canvas canvas, Rect area);

  final class InSoftware implements Frame {
    private final Picture picture = new Picture();

    @Override
    public Canvas begin(int width, int height) {
      return SoftwareCanvasShadow.beginRecording(picture, width, height);
    }

    @Override
    public void end() {
      picture.endRecording();
    }

    @Override
    public void drawOn(Canvas canvas, Rect area) {
      canvas.drawPicture(picture, area);
    }
  }

  final class InHardware implements Frame {
    private final RenderNode node = new RenderNode("surface");
    private Bitmap pixels;

    @Override
    public Canvas begin(int width, int height) {
      node.setPosition(0, 0, width, height);
      return node.beginRecording();
    }

    @Override
    public void end() {
      node.endRecording();
    }

    @Override
    public synchronized void drawOn(Canvas canvas, Rect area) {
      if (pixels == null && !canvas.isHardwareAccelerated()) {
        pixels =
            HardwareRenderer.createHardwareBitmap(node, node.getWidth(), node.getHeight())
                .copy(Bitmap.Config.ARGB_8888, false);
      }
      if (pixels != null) {
        canvas.drawBitmap(pixels, null, area, null);
        return;
      }
      int saved = canvas.save();
      canvas.scale(
          (float) area.width() / node.getWidth(), (float) area.height() / node.getHeight());
      canvas.drawRenderNode(node);
      canvas.restoreToCount(saved);
    }
  }
}
