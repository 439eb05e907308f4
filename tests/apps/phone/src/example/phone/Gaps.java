package example.phone;

import android.app.blob.BlobStoreManager;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.RenderNode;
import android.media.audiofx.Visualizer;
import android.os.Bundle;
import android.telephony.SmsManager;
import dalvik.system.BaseDexClassLoader;
import dalvik.system.DexClassLoader;
import java.security.KeyStore;
import java.util.regex.Pattern;

/** Fails in ways that are the desktop's fault, and in one that is its own. */
public class Gaps extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Native", () -> System.loadLibrary("engine"));
    button("Driver", () -> note(Visualizer.getCaptureSizeRange().length));
    button("Service", () -> note(getSystemService(BlobStoreManager.class).getLeasedBlobs()));
    button("SMS", () -> getSystemService(SmsManager.class).divideMessage("Hello"));
    button("Both", this::ignoreDriverAndSendText);
    button("GPU", this::drawRenderNode);
    button("Keys", () -> KeyStore.getInstance("AndroidKeyStore"));
    button("Internals", () -> Pattern.class.getDeclaredField("flags").setAccessible(true));
    button("Loader", () -> note(((BaseDexClassLoader) getClassLoader()).findLibrary("engine")));
    button(
        "Plugin",
        () -> new DexClassLoader(getPackageCodePath(), null, null, null).loadClass("Plugin"));
    button("Own", this::ignoreDriverAndFail);
  }

  private void drawRenderNode() {
    new Canvas(Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888))
        .drawRenderNode(new RenderNode(""));
  }

  private void ignoreDriverAndFail() {
    askDriver();
    note(getIntent().getExtras().size());
  }

  private void ignoreDriverAndSendText() {
    askDriver();
    getSystemService(SmsManager.class).divideMessage("Hello");
  }

  private static void askDriver() {
    Visualizer.getCaptureSizeRange();
  }
}
