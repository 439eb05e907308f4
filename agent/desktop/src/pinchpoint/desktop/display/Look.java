package pinchpoint.desktop.display;

import android.content.pm.ActivityInfo;
import java.io.Serializable;

/** The ways in which the phone differs from how the run began. */
public record Look(boolean otherNightMode, boolean otherFont, boolean otherSize)
    implements Serializable {
  static final Look USUAL = new Look(false, false, false);

  /** {@code key} is "dark", "font" or "resize". */
  Look switched(String key) {
    return new Look(
        otherNightMode ^ key.equals("dark"),
        otherFont ^ key.equals("font"),
        otherSize ^ key.equals("resize"));
  }

  /** As ActivityInfo names them. */
  public int changesTo(Look other) {
    int size = ActivityInfo.CONFIG_SCREEN_SIZE | ActivityInfo.CONFIG_SMALLEST_SCREEN_SIZE;
    return (otherNightMode == other.otherNightMode ? 0 : ActivityInfo.CONFIG_UI_MODE)
        | (otherFont == other.otherFont ? 0 : ActivityInfo.CONFIG_FONT_SCALE)
        | (otherSize == other.otherSize ? 0 : size);
  }
}
