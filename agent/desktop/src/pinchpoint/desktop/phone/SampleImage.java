package pinchpoint.desktop.phone;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.LinearGradient;
import android.graphics.Paint;
import android.graphics.Shader;
import java.io.ByteArrayOutputStream;

/** The photo that the camera takes, a sun over a hill, and the variants of it in the gallery. */
public final class SampleImage {
  private static final int WIDTH = 1280;
  private static final int HEIGHT = 960;
  private static final int THUMBNAIL_SHRINK = 8;

  private static byte[] jpeg;

  private SampleImage() {}

  public static Bitmap thumbnail() {
    return draw(WIDTH / THUMBNAIL_SHRINK, HEIGHT / THUMBNAIL_SHRINK, 0);
  }

  public static synchronized byte[] jpeg() {
    if (jpeg == null) {
      jpeg = jpeg(WIDTH, HEIGHT, 0);
    }
    return jpeg;
  }

  static byte[] jpeg(int width, int height, int variant) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Bitmap bitmap = draw(width, height, variant);
    bitmap.compress(Bitmap.CompressFormat.JPEG, 85, bytes);
    bitmap.recycle();
    return bytes.toByteArray();
  }

  private static Bitmap draw(int width, int height, int variant) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    int sky = Color.HSVToColor(new float[] {(211 + variant * 47) % 360, 0.75f, 0.7f});
    paint.setShader(new LinearGradient(0, 0, 0, height, sky, Color.WHITE, Shader.TileMode.CLAMP));
    canvas.drawPaint(paint);
    paint.setShader(null);
    paint.setColor(0xfff6c343);
    canvas.drawCircle(width * (0.72f - variant % 5 * 0.13f), height * 0.28f, height * 0.13f, paint);
    paint.setColor(0xff2f855a);
    float shift = width * (variant % 3) * 0.2f;
    canvas.drawOval(
        shift - width * 0.3f, height * 0.6f, shift + width * 1.1f, height * 1.6f, paint);
    return bitmap;
  }
}
