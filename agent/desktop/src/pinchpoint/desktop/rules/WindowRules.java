package pinchpoint.desktop.rules;

import android.view.View;
import android.view.WindowManager;
import android.view.WindowManager.LayoutParams;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.TargetSdk;
import pinchpoint.desktop.services.SystemServer;

/** The windows that a phone's window manager refuses. */
@SuppressWarnings("deprecation") // Old apps still ask for the first kinds of overlay.
public final class WindowRules {
  private WindowRules() {}

  /** The arguments are the root, its view, the view's parameters and the parent window's view. */
  @Guard(on = "android.view.ViewRootImpl", methods = "setView")
  public static void addWindow(GuardedCall call) {
    LayoutParams window = call.first(LayoutParams.class);
    String refusal = refusalOf(window, (View) call.arguments()[3]);
    if (refusal != null && Caller.isApp()) {
      throw new WindowManager.BadTokenException("Unable to add window -- " + refusal);
    }
  }

  private static String refusalOf(LayoutParams window, View parent) {
    int type = window.type;
    if (type >= LayoutParams.FIRST_SYSTEM_WINDOW) {
      return mayShowSystemWindow(type) ? null : "permission denied for window type " + type;
    }
    boolean belongs =
        isSubWindow(window)
            ? parent != null && !isSubWindow(parent.getLayoutParams())
            : SystemServer.current().activities.hasToken(window.token);
    // A token's own name would differ from run to run.
    String token = window.token == null ? "null" : "android.os.BinderProxy";
    return belongs ? null : "token " + token + " is not valid; is your activity running?";
  }

  private static boolean isSubWindow(Object parameters) {
    return parameters instanceof LayoutParams window
        && window.type >= LayoutParams.FIRST_SUB_WINDOW
        && window.type <= LayoutParams.LAST_SUB_WINDOW;
  }

  private static boolean mayShowSystemWindow(int type) {
    boolean isOfItsTime = type == LayoutParams.TYPE_APPLICATION_OVERLAY || !TargetSdk.isAtLeast(26);
    return !LayoutParams.isSystemAlertWindowType(type)
        || isOfItsTime && Permissions.holds("SYSTEM_ALERT_WINDOW");
  }
}
