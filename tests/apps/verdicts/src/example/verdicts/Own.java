package example.verdicts;

import android.content.Intent;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.RenderNode;
import android.media.CamcorderProfile;
import android.media.audiofx.Visualizer;
import android.net.Uri;
import android.os.PowerManager;
import android.provider.Settings;
import android.webkit.WebView;
import java.util.regex.Pattern;

/** Every button fails on a phone too, many of them beside one of the desktop's gaps. */
@SuppressWarnings("deprecation")
public class Own extends Page {
  private static String user;
  private int[] range;

  @Override
  void build() {
    button("Asset", () -> getAssets().open("absent.txt"));
    button("Resource", () -> getString(0x7f7f0001));
    button("Lock", () -> getSystemService(PowerManager.class).newWakeLock(1, "a:b").release());
    button("Package", () -> getPackageManager().getApplicationInfo("org.absent", 0));
    button("Class", () -> Class.forName("javax.annotation.Absent"));
    button("Method", () -> String.class.getMethod("absent"));
    button("Field", () -> Own.class.getDeclaredField("absent"));
    button(
        "Activity", () -> startActivity(new Intent().setClassName(this, "example.verdicts.Gone")));
    button("Property", () -> Pattern.compile("(?#comment)\\p{Nonsense}"));
    button("Setting", () -> Settings.Global.getInt(getContentResolver(), "no_such_setting"));
    button(
        "Unset", () -> label(Settings.System.getString(getContentResolver(), "time_12_24").trim()));
    button("Page", () -> label(new WebView(this).getUrl().length()));
    button("Bitmap", this::drawOnBitmap);
    button("Same line", () -> label(Visualizer.getCaptureSizeRange() + user.trim()));
    button("Same kind", this::readOwnArray);
    button("Checked", this::checkOwnValue);
    button("After Play", this::failAfterLookingForPlay);
    button("After native", this::failAfterLoading);
    button(
        "Scheme",
        () ->
            label(
                new Intent(Intent.ACTION_VIEW, Uri.parse("absent://x"))
                    .resolveActivity(getPackageManager())
                    .getClassName()));
    button("Null path", () -> getAssets().list(null));
  }

  private void drawOnBitmap() {
    new Canvas(Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888))
        .drawRenderNode(new RenderNode(""));
  }

  private void readOwnArray() {
    int[] devices = Visualizer.getCaptureSizeRange();
    label((devices == null ? 0 : devices.length) + range.length);
  }

  private void checkOwnValue() {
    label(CamcorderProfile.get(CamcorderProfile.QUALITY_HIGH));
    if (user == null) {
      throw new IllegalStateException("nobody is logged in");
    }
  }

  private void failAfterLookingForPlay() {
    label(Absent.hasPlay(this));
    label(user.length());
  }

  private void failAfterLoading() {
    try {
      System.loadLibrary("speedup");
    } catch (UnsatisfiedLinkError optional) {
      label("slow");
    }
    label(user.isEmpty());
  }
}
