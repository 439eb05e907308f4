package example.phone;

import android.app.blob.BlobStoreManager;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.RenderNode;
import android.graphics.pdf.PdfDocument;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.hardware.camera2.CameraManager;
import android.media.CamcorderProfile;
import android.media.audiofx.Visualizer;
import android.os.Bundle;
import android.provider.Settings;
import dalvik.system.BaseDexClassLoader;
import dalvik.system.DexClassLoader;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.text.SimpleDateFormat;
import java.util.regex.Pattern;

/** Fails in ways that are the desktop's fault, and in some that are its own. */
@SuppressWarnings("deprecation")
public class Gaps extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Native", () -> System.loadLibrary("engine"));
    button("Driver", () -> note(Visualizer.getCaptureSizeRange().length));
    button(
        "Service", () -> note(getSystemService(BlobStoreManager.class).openSession(1).getSize()));
    button("Both", this::ignoreDriverAndFilm);
    button("GPU", this::drawRenderNode);
    button("Deep", () -> new String(new char[1_000_000]).matches("(a|\0)*"));
    button("Direct", () -> ByteBuffer.allocateDirect(1).array());
    button("Charset", () -> "a".getBytes("UTF-7"));
    button("Brace", () -> Pattern.compile("\\{a}"));
    button("Desktop", () -> new java.awt.Point());
    button("Loader", () -> note(((BaseDexClassLoader) getClassLoader()).findLibrary("engine")));
    button(
        "Plugin",
        () -> new DexClassLoader(getPackageCodePath(), null, null, null).loadClass("Plugin"));
    button("Lens", () -> note(getSystemService(CameraManager.class).getCameraIdList()[0]));
    button("Codec", () -> note(CamcorderProfile.get(CamcorderProfile.QUALITY_HIGH).duration));
    button("Pulse", () -> readSensor(Sensor.TYPE_HEART_RATE, 0));
    button("PDF", () -> new PdfDocument().writeTo(new ByteArrayOutputStream()));
    button(
        "Setting",
        () -> Settings.Global.getInt(getContentResolver(), Settings.Global.WIFI_WATCHDOG_ON));
    button("Bad date", () -> new SimpleDateFormat("today"));
    button("Too far", () -> readSensor(Sensor.TYPE_LIGHT, 9));
    button("Own", this::ignoreDriverAndFail);
  }

  private void readSensor(int type, int index) {
    note(getSystemService(SensorManager.class).getSensorList(type).get(index));
  }

  private void drawRenderNode() {
    new Canvas(Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888))
        .drawRenderNode(new RenderNode(""));
  }

  private void ignoreDriverAndFail() {
    askDriver();
    note(getIntent().getExtras().size());
  }

  private void ignoreDriverAndFilm() {
    askDriver();
    note(CamcorderProfile.get(CamcorderProfile.QUALITY_LOW).duration);
  }

  private static void askDriver() {
    Visualizer.getCaptureSizeRange();
  }
}
