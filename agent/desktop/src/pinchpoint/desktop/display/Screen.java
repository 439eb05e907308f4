package pinchpoint.desktop.display;

import android.app.WindowConfiguration;
import android.content.pm.ActivityInfo;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.graphics.Rect;
import android.hardware.display.DisplayManagerGlobal;
import android.util.DisplayMetrics;
import android.view.DisplayInfo;
import android.view.Surface;
import java.util.function.Consumer;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;
import pinchpoint.desktop.platform.ApiLevel;

/** Which way the device is held, which way its screen is turned, and its look. Main thread only. */
public final class Screen {
  private static final int ID = android.view.Display.DEFAULT_DISPLAY;

  private static final float LARGE_FONT = 1.3f;
  // Unfolded, a screen's shorter side is this share of its longer one. A squarer screen is folded.
  private static final float UNFOLDED = 0.85f;
  private static final float SQUARISH = 0.7f;

  private boolean heldSideways;
  private boolean turned;
  private Look wanted = Look.USUAL;
  private Look shown = Look.USUAL;
  private float usualFont;
  private int usualShortSide;

  public static Configuration configuration() {
    return new Configuration(Resources.getSystem().getConfiguration());
  }

  public boolean isHeldSideways() {
    return heldSideways;
  }

  public Look look() {
    return shown;
  }

  public void want(Look look) {
    wanted = look;
  }

  /** {@code key} is "dark", "font" or "resize". */
  public void switchLook(String key) {
    wanted = wanted.switched(key);
  }

  /** Takes on the look that is wanted, and hands on the new configuration. False if it has it. */
  public boolean changeLook(Consumer<Configuration> whenChanged) {
    if (wanted.equals(shown)) {
      return false;
    }
    DisplayInfo display = new DisplayInfo(DisplayManagerGlobal.getInstance().getDisplayInfo(ID));
    Configuration after = configuration();
    after.seq++;
    if (wanted.otherNightMode() != shown.otherNightMode()) {
      boolean wasDark =
          (after.uiMode & Configuration.UI_MODE_NIGHT_MASK) == Configuration.UI_MODE_NIGHT_YES;
      after.uiMode &= ~Configuration.UI_MODE_NIGHT_MASK;
      after.uiMode |= wasDark ? Configuration.UI_MODE_NIGHT_NO : Configuration.UI_MODE_NIGHT_YES;
    }
    if (wanted.otherFont() != shown.otherFont()) {
      usualFont = shown.otherFont() ? usualFont : after.fontScale;
      float other = usualFont < LARGE_FONT ? LARGE_FONT : 1;
      after.fontScale = wanted.otherFont() ? other : usualFont;
    }
    if (wanted.otherSize() != shown.otherSize()) {
      Compositor.current().beforeLosingAll();
      resize(display, after);
    }
    shown = wanted;
    show(display, after);
    whenChanged.accept(after);
    return true;
  }

  private void resize(DisplayInfo display, Configuration after) {
    boolean isWide = display.logicalWidth > display.logicalHeight;
    int longSide = Math.max(display.logicalWidth, display.logicalHeight);
    if (wanted.otherSize()) {
      usualShortSide = Math.min(display.logicalWidth, display.logicalHeight);
    }
    int other = usualShortSide < SQUARISH * longSide ? (int) (UNFOLDED * longSide) : longSide / 2;
    int side = wanted.otherSize() ? other : usualShortSide;
    int sideDp = side * DisplayMetrics.DENSITY_DEFAULT / display.logicalDensityDpi;
    if (isWide) {
      display.appHeight = display.logicalHeight = side;
      after.screenHeightDp = after.compatScreenHeightDp = sideDp;
    } else {
      display.appWidth = display.logicalWidth = side;
      after.screenWidthDp = after.compatScreenWidthDp = sideDp;
    }
    after.smallestScreenWidthDp = after.compatSmallestScreenWidthDp = sideDp;
    after.screenLayout =
        Configuration.reduceScreenLayout(
            Configuration.resetScreenLayout(after.screenLayout),
            Math.max(after.screenWidthDp, after.screenHeightDp),
            sideDp);
    setWindow(after, new Rect(0, 0, display.logicalWidth, display.logicalHeight), display.rotation);
  }

  public void holdTheOtherWay() {
    heldSideways = !heldSideways;
  }

  /**
   * Turns the screen if the orientation that the activity in front wants calls for it, and then
   * hands on the new configuration. Returns whether it did.
   */
  public boolean turnFor(int asked, Consumer<Configuration> whenTurned) {
    DisplayInfo display = new DisplayInfo(DisplayManagerGlobal.getInstance().getDisplayInfo(ID));
    boolean landscape = display.logicalWidth > display.logicalHeight;
    boolean mustTurn =
        switch (asked) {
          case ActivityInfo.SCREEN_ORIENTATION_LOCKED, ActivityInfo.SCREEN_ORIENTATION_BEHIND ->
              false;
          case ActivityInfo.SCREEN_ORIENTATION_NOSENSOR -> turned;
          default ->
              ActivityInfo.isFixedOrientationLandscape(asked)
                      || ActivityInfo.isFixedOrientationPortrait(asked)
                  ? landscape != ActivityInfo.isFixedOrientationLandscape(asked)
                  : turned != heldSideways;
        };
    if (mustTurn && display.logicalWidth != display.logicalHeight) {
      turned = !turned;
      Compositor.current().beforeLosingAll();
      whenTurned.accept(turn(display, landscape ? Surface.ROTATION_0 : Surface.ROTATION_90));
      return true;
    }
    return false;
  }

  private static Configuration turn(DisplayInfo display, int rotation) {
    Rect bounds = new Rect(0, 0, display.logicalHeight, display.logicalWidth);
    display.rotation = rotation;
    display.appWidth = display.logicalWidth = bounds.width();
    display.appHeight = display.logicalHeight = bounds.height();

    Configuration before = configuration();
    Configuration after = new Configuration(before);
    after.screenWidthDp = after.compatScreenWidthDp = before.screenHeightDp;
    after.screenHeightDp = after.compatScreenHeightDp = before.screenWidthDp;
    after.seq = before.seq + 1;
    after.orientation =
        bounds.width() > bounds.height()
            ? Configuration.ORIENTATION_LANDSCAPE
            : Configuration.ORIENTATION_PORTRAIT;
    setWindow(after, bounds, rotation);
    show(display, after);
    return after;
  }

  private static void show(DisplayInfo display, Configuration after) {
    // Robolectric's public route to this runs the app's queued messages.
    ReflectionHelpers.callInstanceMethod(
        Shadow.extract(DisplayManagerGlobal.getInstance()),
        "changeDisplay",
        ClassParameter.from(int.class, ID),
        ClassParameter.from(DisplayInfo.class, display));
    DisplayMetrics metrics = new DisplayMetrics();
    display.getLogicalMetrics(metrics, CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO, null);
    // Robolectric has system resources of its own, which Android does not update.
    Resources.getSystem().updateConfiguration(after, metrics, /* compat= */ null);
    Display.moveBars();
  }

  private static void setWindow(Configuration configuration, Rect bounds, int rotation) {
    if (!ApiLevel.isAtLeast(28)) {
      ReflectionHelpers.setField(configuration, "appBounds", bounds);
      return;
    }
    WindowConfiguration window = configuration.windowConfiguration;
    window.setBounds(bounds);
    window.setAppBounds(bounds);
    if (ApiLevel.isAtLeast(29)) {
      window.setRotation(rotation);
    }
    if (ApiLevel.isAtLeast(31)) {
      window.setMaxBounds(bounds);
    }
    if (ApiLevel.isAtLeast(33)) {
      window.setDisplayRotation(rotation);
    }
  }
}
