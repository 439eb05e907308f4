package example.crashes;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.LinearGradient;
import android.graphics.Shader;
import android.view.View;
import java.util.function.Consumer;

/** Bitmaps and canvases. */
final class Graphics extends Subject {
  Graphics(Main app) {
    super(app);
    crash(
        "Empty bitmap",
        "IllegalArgumentException: must be > 0",
        "Bitmap.java createBitmap",
        () -> bitmap(0));
    crash(
        "Recycled bitmap",
        "RuntimeException: recycled bitmap",
        "BaseCanvas.java throwIfCannotDraw",
        () -> {
          Bitmap bitmap = bitmap(9);
          bitmap.recycle();
          draw(canvas -> canvas.drawBitmap(bitmap, 0, 0, null));
        });
    crash(
        "Huge bitmap",
        "RuntimeException: too large",
        "RecordingCanvas.java throwIfCannotDraw",
        () -> draw(canvas -> canvas.drawBitmap(bitmap(6500), 0, 0, null)));
    crash(
        "Immutable",
        "IllegalStateException: Immutable bitmap",
        "Canvas.java Canvas",
        () -> new Canvas(bitmap(9).copy(Bitmap.Config.ARGB_8888, false)));
    crash(
        "Hardware bitmap",
        "IllegalArgumentException: hardware bitmaps",
        "BaseCanvas.java throwIfHwBitmapInSwMode",
        () ->
            new Canvas(bitmap(9))
                .drawBitmap(bitmap(9).copy(Bitmap.Config.HARDWARE, false), 0, 0, null));
    crash(
        "Underflow",
        "IllegalStateException: Underflow",
        "Canvas.java restore",
        () -> new Canvas(bitmap(9)).restore());
    crash(
        "One colour",
        "IllegalArgumentException: >= 2",
        "Shader.java convertColors",
        () -> new LinearGradient(0, 0, 9, 9, new int[1], null, Shader.TileMode.CLAMP));
    crash(
        "Short colour",
        "IllegalArgumentException: Unknown color",
        "Color.java parseColor",
        () -> Color.parseColor("#fff"));
  }

  private static Bitmap bitmap(int side) {
    return Bitmap.createBitmap(side, side, Bitmap.Config.ARGB_8888);
  }

  private void draw(Consumer<Canvas> drawing) {
    app.setContentView(
        new View(app) {
          @Override
          protected void onDraw(Canvas canvas) {
            drawing.accept(canvas);
          }
        });
  }
}
