package pinchpoint.desktop.display;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManagerGlobal;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowViewRootImpl;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.reflector.ForType;
import pinchpoint.core.Windows;

/** The window manager's part: gives windows focus, and stacks them. */
public final class Display {
  @ForType(ViewRootImpl.class)
  interface Root {
    boolean ensureTouchModeLocally(boolean inTouchMode);
  }

  private final Compositor compositor = Compositor.restart();
  private View focused;
  private boolean inTouchMode = true;

  /** Returns whether this may have given the app more to do. Main thread only. */
  public boolean refresh() {
    boolean focusMoved = moveFocus();
    compositor.stack(Windows.visible());
    return focusMoved;
  }

  /** Has every window fit itself to the screen again. */
  public static void resizeWindows() {
    for (View root :
        ReflectionHelpers.<List<View>>getField(WindowManagerGlobal.getInstance(), "mViews")) {
      if (root.getViewRootImpl() != null) {
        shadowOf(root).callDispatchResized();
      }
    }
  }

  /** Any thread. */
  public byte[] screenshot() {
    return compositor.screenshot();
  }

  private boolean moveFocus() {
    if (focused != null && focused.isAttachedToWindow()) {
      inTouchMode = focused.isInTouchMode();
    }
    View top = Windows.focusable();
    if (top == focused) {
      return false;
    }
    if (focused != null && focused.getViewRootImpl() != null) {
      shadowOf(focused).callWindowFocusChanged(false);
    }
    if (top != null && top.getViewRootImpl() != null) {
      shadowOf(top).callWindowFocusChanged(true);
      // Touch mode is the device's, and another window may have left or entered it.
      reflector(Root.class, top.getViewRootImpl()).ensureTouchModeLocally(inTouchMode);
    }
    focused = top;
    return true;
  }

  private static ShadowViewRootImpl shadowOf(View root) {
    return Shadow.extract(root.getViewRootImpl());
  }
}
