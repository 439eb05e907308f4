package pinchpoint.desktop.display;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.Path;
import android.graphics.Rect;
import android.hardware.display.DisplayManagerGlobal;
import android.util.DisplayMetrics;
import android.view.DisplayInfo;
import android.view.InsetsController;
import android.view.InsetsSource;
import android.view.InsetsState;
import android.view.View;
import android.view.WindowInsets.Type;
import android.view.WindowInsetsController;
import java.util.List;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;
import pinchpoint.core.Windows;
import pinchpoint.desktop.platform.ApiLevel;

/** The status bar, and the navigation bar of a phone that is steered by gestures. */
record SystemBars(Rect screen, float density, boolean showsStatus, boolean showsNavigation) {
  /** Earlier levels have another way of telling a window its insets, and get no bars. */
  static final boolean PRESENT = ApiLevel.isAtLeast(30);

  private static final int HEIGHT_DP = 24;

  // What the sources of insets are called below API level 34.
  private static final int STATUS_SOURCE = 0;
  private static final int NAVIGATION_SOURCE = 1;

  /** As the screen is now turned, and as these windows want them. The lowest window is first. */
  static SystemBars over(List<View> roots, View focused) {
    DisplayInfo display =
        DisplayManagerGlobal.getInstance().getDisplayInfo(android.view.Display.DEFAULT_DISPLAY);
    View filling = topFilling(roots);
    return new SystemBars(
        new Rect(0, 0, display.logicalWidth, display.logicalHeight),
        (float) display.logicalDensityDpi / DisplayMetrics.DENSITY_DEFAULT,
        wants(focused, Type.statusBars(), STATUS_SOURCE)
            && wants(filling, Type.statusBars(), STATUS_SOURCE),
        wants(focused, Type.navigationBars(), NAVIGATION_SOURCE));
  }

  /** Whether the window behind the status bar asks for dark icons. */
  static boolean isLightBehind(List<View> roots) {
    View filling = topFilling(roots);
    return filling != null
        && (filling.getViewRootImpl().mWindowAttributes.insetsFlags.appearance
                & WindowInsetsController.APPEARANCE_LIGHT_STATUS_BARS)
            != 0;
  }

  private static View topFilling(List<View> roots) {
    View top = null;
    for (View root : roots) {
      top = Windows.paramsOf(root).isFullscreen() ? root : top;
    }
    return top;
  }

  private static boolean wants(View root, int type, int source) {
    if (root == null || root.getViewRootImpl() == null) {
      return true;
    }
    InsetsController insets = root.getViewRootImpl().getInsetsController();
    return ApiLevel.isAtLeast(34)
        ? (insets.getRequestedVisibleTypes() & type) != 0
        : (Boolean) ApiLevel.call(insets, "isRequestedVisible", source);
  }

  int height() {
    return Math.round(HEIGHT_DP * density);
  }

  InsetsState insets() {
    Rect top = new Rect(0, 0, screen.right, height());
    Rect bottom = new Rect(0, screen.bottom - height(), screen.right, screen.bottom);
    InsetsState state = new InsetsState();
    state.setDisplayFrame(screen);
    add(state, STATUS_SOURCE, Type.statusBars(), top, showsStatus);
    add(state, NAVIGATION_SOURCE, Type.navigationBars(), bottom, showsNavigation);
    if (ApiLevel.isAtLeast(34)) {
      add(state, STATUS_SOURCE, Type.tappableElement(), top, showsStatus);
      add(state, STATUS_SOURCE, Type.mandatorySystemGestures(), top, true);
      add(state, NAVIGATION_SOURCE, Type.mandatorySystemGestures(), bottom, true);
    }
    return state;
  }

  private static void add(InsetsState state, int bar, int type, Rect frame, boolean visible) {
    InsetsSource source =
        ApiLevel.isAtLeast(34)
            ? new InsetsSource(InsetsSource.createId(null, bar, type), type)
            : ReflectionHelpers.callConstructor(
                InsetsSource.class, ClassParameter.from(int.class, bar));
    // What these return differs from level to level.
    ReflectionHelpers.callInstanceMethod(
        source, "setFrame", ClassParameter.from(Rect.class, frame));
    ApiLevel.call(source, "setVisible", visible);
    if (ApiLevel.isAtLeast(34) && type == Type.navigationBars()) {
      // Only buttons need a backdrop.
      source.setFlags(InsetsSource.FLAG_SUPPRESS_SCRIM);
    }
    state.addSource(source);
  }

  /** The icons and the handle. What lies behind them is the app's to draw. */
  void drawOn(Canvas canvas, boolean onLight) {
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    int saved = canvas.save();
    canvas.scale(density, density);
    float right = screen.right / density;
    float bottom = screen.bottom / density;
    if (showsStatus) {
      paint.setColor(onLight ? Color.DKGRAY : Color.WHITE);
      canvas.drawRoundRect(right - 24, 7, right - 16, 18, 1, 1, paint);
      canvas.drawRect(right - 22, 5.5f, right - 18, 7, paint);
      Path signal = new Path();
      signal.moveTo(right - 42, 18);
      signal.rLineTo(12, 0);
      signal.rLineTo(0, -12);
      canvas.drawPath(signal, paint);
    }
    if (showsNavigation) {
      paint.setColor(Color.GRAY);
      canvas.drawRoundRect(right / 2 - 54, bottom - 14, right / 2 + 54, bottom - 10, 2, 2, paint);
    }
    canvas.restoreToCount(saved);
  }
}
