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

/** Which way the device is held, and which way its screen is turned. Main thread only. */
public final class Screen {
  private static final int ID = android.view.Display.DEFAULT_DISPLAY;

  private boolean heldSideways;
  private boolean turned;

  public static Configuration configuration() {
    return new Configuration(Resources.getSystem().getConfiguration());
  }

  public void holdTheOtherWay() {
    heldSideways = !heldSideways;
  }

  /**
   * Turns the screen if the orientation that the activity in front wants calls for it, and then
   * hands on the new configuration. Returns whether it did.
   */
  public boolean turnFor(int wanted, Consumer<Configuration> whenTurned) {
    DisplayInfo display = new DisplayInfo(DisplayManagerGlobal.getInstance().getDisplayInfo(ID));
    boolean landscape = display.logicalWidth > display.logicalHeight;
    boolean mustTurn =
        switch (wanted) {
          case ActivityInfo.SCREEN_ORIENTATION_LOCKED, ActivityInfo.SCREEN_ORIENTATION_BEHIND ->
              false;
          case ActivityInfo.SCREEN_ORIENTATION_NOSENSOR -> turned;
          default ->
              ActivityInfo.isFixedOrientationLandscape(wanted)
                      || ActivityInfo.isFixedOrientationPortrait(wanted)
                  ? landscape != ActivityInfo.isFixedOrientationLandscape(wanted)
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
    return after;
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
