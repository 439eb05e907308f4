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

/** The window manager's part: gives windows focus, shows or hides the bars, and stacks them. */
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
    List<View> roots = Windows.visible();
    // Between two activities the bars stay as they are.
    boolean barsChanged =
        SystemBars.PRESENT
            && !roots.isEmpty()
            && WindowSession.current().show(SystemBars.over(roots, focused), allRoots());
    compositor.stack(roots);
    return focusMoved || barsChanged;
  }

  /** Has every window fit itself to the screen again. */
  public static void resizeWindows() {
    for (View root : allRoots()) {
      if (root.getViewRootImpl() == null) {
        continue;
      } else if (SystemBars.PRESENT) {
        WindowSession.current().resize(root);
      } else {
        shadowOf(root).callDispatchResized();
      }
    }
  }

  /** The bars move before the app hears that the screen has turned. */
  static void moveBars() {
    if (SystemBars.PRESENT) {
      WindowSession.current()
          .show(SystemBars.over(Windows.visible(), Windows.focusable()), allRoots());
    }
  }

  private static List<View> allRoots() {
    return List.copyOf(
        ReflectionHelpers.<List<View>>getField(WindowManagerGlobal.getInstance(), "mViews"));
  }

  /** Any thread. */
  public byte[] screenshot(boolean small) {
    return compositor.screenshot(small);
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
