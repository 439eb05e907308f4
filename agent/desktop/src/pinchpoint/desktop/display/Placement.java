package pinchpoint.desktop.display;

import android.graphics.Rect;
import android.view.Gravity;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;

/**
 * Where a window lies on the screen. From API level 33 a window also works this out by itself, with
 * Android's WindowLayout, and the two must agree.
 *
 * @param bounds the part of the screen that the window may use
 * @param attachedTo the frame of the window that a popup belongs to, or null
 */
record Placement(Rect frame, Rect bounds, Rect attachedTo) {
  /** For a window that has not measured itself yet. */
  static final int UNMEASURED = -1;

  private static final int FAR = 100_000;

  static Placement of(
      LayoutParams params, int width, int height, Rect attachedTo, SystemBars bars) {
    Rect bounds = new Rect(bars.screen());
    if (avoids(params, WindowInsets.Type.statusBars(), WindowInsets.Side.TOP, bars.showsStatus())) {
      bounds.top += bars.height();
    }
    if (avoids(
        params,
        WindowInsets.Type.navigationBars(),
        WindowInsets.Side.BOTTOM,
        bars.showsNavigation())) {
      bounds.bottom -= bars.height();
    }
    boolean inScreen = (params.flags & LayoutParams.FLAG_LAYOUT_IN_SCREEN) != 0;
    Rect parent = new Rect(attachedTo == null || inScreen ? bounds : attachedTo);
    if ((params.flags & LayoutParams.FLAG_LAYOUT_NO_LIMITS) != 0) {
      bounds.set(-FAR, -FAR, FAR, FAR);
    }
    Rect frame = new Rect();
    Gravity.apply(
        params.gravity,
        length(params.width, width, parent.width()),
        length(params.height, height, parent.height()),
        parent,
        (int) (params.x + params.horizontalMargin * parent.width()),
        (int) (params.y + params.verticalMargin * parent.height()),
        frame);
    Gravity.applyDisplay(params.gravity, bounds, frame);
    return new Placement(frame, bounds, attachedTo);
  }

  private static boolean avoids(LayoutParams params, int bar, int side, boolean shown) {
    return (params.getFitInsetsTypes() & bar) != 0
        && (params.getFitInsetsSides() & side) != 0
        && (shown || params.isFitInsetsIgnoringVisibility());
  }

  private static int length(int asked, int measured, int available) {
    if (asked == LayoutParams.MATCH_PARENT) {
      return available;
    }
    return measured != UNMEASURED ? measured : asked >= 0 ? asked : available;
  }
}
