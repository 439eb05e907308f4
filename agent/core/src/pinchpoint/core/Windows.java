package pinchpoint.core;

import android.app.Activity;
import android.app.Dialog;
import android.content.Context;
import android.content.ContextWrapper;
import android.graphics.Rect;
import android.view.View;
import android.view.Window;
import android.view.WindowManager.LayoutParams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The app's windows as the system would stack them. Main thread only. */
public final class Windows {
  private Windows() {}

  /** The roots of the visible windows, lowest first. */
  public static List<View> visible() {
    List<View> all = Hidden.windowRoots();
    List<View> shown = new ArrayList<>();
    for (View root : all) {
      // A dialog that was opened in onCreate is added before its activity, yet lies above it.
      View base = baseOf(root, all);
      if (isShown(root) && isShown(base)) {
        shown.add(root);
      }
    }
    Collections.sort(
        shown,
        Comparator.<View>comparingInt(root -> all.indexOf(baseOf(root, all)))
            .thenComparing(root -> !isActivity(root)));
    return shown;
  }

  /** The roots that a finger can reach, lowest first: nothing below a touch-modal window. */
  static List<View> touchable() {
    List<View> reachable = new ArrayList<>();
    for (View root : visible()) {
      if (hasFlag(root, LayoutParams.FLAG_NOT_TOUCHABLE)) {
        continue;
      }
      if (isTouchModal(root)) {
        reachable.clear();
      }
      reachable.add(root);
    }
    return reachable;
  }

  /** The root that takes a touch at this point of the screen, or null. */
  public static View rootAt(float x, float y) {
    List<View> roots = touchable();
    for (int i = roots.size() - 1; i >= 0; i--) {
      View root = roots.get(i);
      if (isTouchModal(root) || frameOf(root).contains((int) x, (int) y)) {
        return root;
      }
    }
    return null;
  }

  /** The root that takes keys, or null. */
  public static View focusable() {
    View top = null;
    for (View root : visible()) {
      if (!hasFlag(root, LayoutParams.FLAG_NOT_FOCUSABLE)) {
        top = root;
      }
    }
    return top;
  }

  /** False while a window of another app, or of the system, lies above. */
  static boolean hasFocus() {
    return visible().stream().anyMatch(View::hasWindowFocus);
  }

  public static Rect frameOf(View root) {
    int[] corner = new int[2];
    root.getLocationOnScreen(corner);
    return new Rect(
        corner[0], corner[1], corner[0] + root.getWidth(), corner[1] + root.getHeight());
  }

  public static LayoutParams paramsOf(View root) {
    return (LayoutParams) root.getLayoutParams();
  }

  static String kindOf(View root) {
    if (isActivity(root)) {
      return "activity";
    }
    return paramsOf(root).type < LayoutParams.FIRST_SUB_WINDOW ? "dialog" : "popup";
  }

  /** The window's Activity or Dialog, or null. */
  static Object ownerOf(View root) {
    Window window = Hidden.windowOf(root);
    if (window == null) {
      return null;
    }
    // AppCompat wraps the callback, so an activity is found through the context instead.
    if (isActivity(root)) {
      return activityOf(window.getContext());
    }
    return window.getCallback() instanceof Dialog ? window.getCallback() : null;
  }

  static Activity frontActivity() {
    Activity front = null;
    for (View root : visible()) {
      if (isActivity(root)) {
        front = (Activity) ownerOf(root);
      }
    }
    return front;
  }

  /** The window of the activity that this window belongs to, or else the window itself. */
  private static View baseOf(View root, List<View> all) {
    for (View other : all) {
      if (isActivity(other) && other != root && belongsTo(root, other, all)) {
        return other;
      }
    }
    return root;
  }

  private static boolean belongsTo(View root, View activityRoot, List<View> all) {
    Object token = paramsOf(root).token;
    if (token == null || isActivity(root)) {
      return false;
    }
    for (View parent : all) {
      if (parent != root && token == parent.getWindowToken()) {
        return parent == activityRoot || belongsTo(parent, activityRoot, all);
      }
    }
    return token == paramsOf(activityRoot).token;
  }

  private static Activity activityOf(Context context) {
    while (context instanceof ContextWrapper && !(context instanceof Activity)) {
      context = ((ContextWrapper) context).getBaseContext();
    }
    return context instanceof Activity ? (Activity) context : null;
  }

  private static boolean isShown(View root) {
    return root.isShown() && root.getWindowVisibility() == View.VISIBLE;
  }

  private static boolean isActivity(View root) {
    return paramsOf(root).type == LayoutParams.TYPE_BASE_APPLICATION;
  }

  private static boolean isTouchModal(View root) {
    return isActivity(root)
        || !hasFlag(root, LayoutParams.FLAG_NOT_FOCUSABLE | LayoutParams.FLAG_NOT_TOUCH_MODAL);
  }

  private static boolean hasFlag(View root, int flags) {
    return (paramsOf(root).flags & flags) != 0;
  }
}
