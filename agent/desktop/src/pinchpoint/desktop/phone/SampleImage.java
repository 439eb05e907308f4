package pinchpoint.desktop.phone;

import android.content.ContentValues;
import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.LinearGradient;
import android.graphics.Paint;
import android.graphics.Shader;
import android.net.Uri;
import android.os.Environment;
import android.provider.MediaStore;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** The photo that the camera takes and that a picker picks: a sun over a hill. */
public final class SampleImage {
  private static final int WIDTH = 1280;
  private static final int HEIGHT = 960;
  private static final int THUMBNAIL_SHRINK = 8;

  private static byte[] jpeg;

  private SampleImage() {}

  public static Bitmap thumbnail() {
    return draw(WIDTH / THUMBNAIL_SHRINK, HEIGHT / THUMBNAIL_SHRINK);
  }

  public static synchronized byte[] jpeg() {
    if (jpeg == null) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      draw(WIDTH, HEIGHT).compress(Bitmap.CompressFormat.JPEG, 85, bytes);
      jpeg = bytes.toByteArray();
    }
    return jpeg;
  }

  static Uri addToGallery(Context app) throws IOException {
    File pictures = Environment.getExternalStoragePublicDirectory(Environment.DIRECTORY_PICTURES);
    File file = new File(pictures, "sample.jpg");
    Uri gallery = MediaStore.Images.Media.EXTERNAL_CONTENT_URI;
    app.getContentResolver().delete(gallery, "_data = ?", new String[] {file.getPath()});
    Files.write(file.toPath(), jpeg());
    ContentValues row = new ContentValues();
    row.put(MediaStore.MediaColumns.DATA, file.getPath());
    return app.getContentResolver().insert(gallery, row);
  }

  private static Bitmap draw(int width, int height) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    paint.setShader(
        new LinearGradient(0, 0, 0, height, 0xff2b6cb0, Color.WHITE, Shader.TileMode.CLAMP));
    canvas.drawPaint(paint);
    paint.setShader(null);
    paint.setColor(0xfff6c343);
    canvas.drawCircle(width * 0.72f, height * 0.28f, height * 0.13f, paint);
    paint.setColor(0xff2f855a);
    canvas.drawOval(-width * 0.3f, height * 0.6f, width * 1.1f, height * 1.6f, paint);
    return bitmap;
  }
}
