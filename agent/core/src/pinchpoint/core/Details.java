package pinchpoint.core;

import android.graphics.Matrix;
import android.graphics.Rect;
import android.graphics.RectF;
import android.graphics.drawable.Drawable;
import android.os.Bundle;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeProvider;
import android.widget.ImageView;
import android.widget.ProgressBar;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Builds Details messages: what tests assert on, and exploring has no use for. */
final class Details {
  private static final String TEST_TAG = "androidx.compose.ui.semantics.testTag";
  // A node for a role or a description has the id of its owner, plus a multiple of this.
  private static final int DERIVED_IDS = 1_000_000_000;

  private final JSONObject json = new JSONObject();

  private Details(Transform transform, CharSequence description, boolean focused)
      throws JSONException {
    transform.putInto(json);
    json.put("description", Text.clip(description, ViewMessage.MAX_TEXT_CHARS));
    json.put("focused", focused);
  }

  static JSONObject of(View view, Rect windowFrame) throws JSONException {
    Details details =
        new Details(Transform.upFrom(view), view.getContentDescription(), view.isFocused());
    details.scrolled(offsetOf(view, "Horizontal"), offsetOf(view, "Vertical"));
    // The root of a composition answers for whichever node was touched last.
    if (!VirtualNodes.isHost(view)) {
      details.hasMore(
          view.canScrollVertically(-1),
          view.canScrollVertically(1),
          view.canScrollHorizontally(-1),
          view.canScrollHorizontally(1));
    }
    if (view instanceof ProgressBar && !((ProgressBar) view).isIndeterminate()) {
      details.json.put("value", ((ProgressBar) view).getProgress());
    }
    if (view instanceof ImageView && ((ImageView) view).getDrawable() != null) {
      details.json.put("image", ViewMessage.rect(imageOf((ImageView) view, windowFrame)));
    }
    return details.json;
  }

  /** Gives details to the messages of a composition's nodes, which are listed by their ids. */
  static void addTo(Map<Integer, JSONObject> messages, View host) throws JSONException {
    AccessibilityNodeProvider provider = host.getAccessibilityNodeProvider();
    Map<Integer, LayoutNode> layout = LayoutNode.byId(host, messages.keySet());
    Transform around = Transform.upFrom(host);
    for (Map.Entry<Integer, JSONObject> each : messages.entrySet()) {
      AccessibilityNodeInfo node = provider.createAccessibilityNodeInfo(each.getKey());
      if (node != null) {
        provider.addExtraDataToAccessibilityNodeInfo(each.getKey(), node, TEST_TAG, new Bundle());
        each.getValue().put("details", of(node, layout.get(each.getKey() % DERIVED_IDS), around));
      }
    }
  }

  private static JSONObject of(AccessibilityNodeInfo node, LayoutNode laidOut, Transform around)
      throws JSONException {
    Transform transform = laidOut == null ? around : laidOut.transformIn(around);
    Details details = new Details(transform, node.getContentDescription(), node.isFocused());
    CharSequence tag = node.getExtras().getCharSequence(TEST_TAG, node.getViewIdResourceName());
    details.json.put("test_tag", Text.clip(tag, ViewMessage.MAX_TEXT_CHARS));
    List<AccessibilityAction> actions = node.getActionList();
    details.hasMore(
        actions.contains(AccessibilityAction.ACTION_SCROLL_UP),
        actions.contains(AccessibilityAction.ACTION_SCROLL_DOWN),
        actions.contains(AccessibilityAction.ACTION_SCROLL_LEFT),
        actions.contains(AccessibilityAction.ACTION_SCROLL_RIGHT));
    boolean scrolls = laidOut != null && node.isScrollable();
    Float x = scrolls ? laidOut.scrollOffset("Horizontal") : null;
    Float y = scrolls ? laidOut.scrollOffset("Vertical") : null;
    if (!node.isScrollable() || x != null || y != null) {
      details.scrolled(x == null ? 0 : x, y == null ? 0 : y);
    }
    if (node.getRangeInfo() != null) {
      details.json.put("value", Transform.finite(node.getRangeInfo().getCurrent()));
    }
    return details.json;
  }

  private void scrolled(float x, float y) throws JSONException {
    json.put("scroll_x", Transform.finite(x)).put("scroll_y", Transform.finite(y));
  }

  private void hasMore(boolean... sides) throws JSONException {
    String[] names = {"above", "below", "left", "right"};
    JSONArray more = new JSONArray();
    for (int i = 0; i < names.length; i++) {
      if (sides[i]) {
        more.put(names[i]);
      }
    }
    json.put("more", more);
  }

  /** A list moves its rows and never scrolls itself, so only its scroll bar knows. */
  private static int offsetOf(View view, String axis) {
    try {
      Method offset = View.class.getDeclaredMethod("compute" + axis + "ScrollOffset");
      offset.setAccessible(true);
      return (Integer) offset.invoke(view);
    } catch (ReflectiveOperationException notReady) {
      return axis.equals("Vertical") ? view.getScrollY() : view.getScrollX();
    }
  }

  /** Where the whole picture is drawn. Photo viewers zoom by its matrix, and not the view's. */
  private static Rect imageOf(ImageView view, Rect windowFrame) {
    Drawable picture = view.getDrawable();
    RectF place = new RectF(picture.getBounds());
    Matrix matrix = new Matrix(view.getImageMatrix());
    matrix.postTranslate(view.getPaddingLeft(), view.getPaddingTop());
    for (Object each = view; each instanceof View; each = ((View) each).getParent()) {
      View level = (View) each;
      matrix.postTranslate(-level.getScrollX(), -level.getScrollY());
      matrix.postConcat(level.getMatrix());
      matrix.postTranslate(level.getLeft(), level.getTop());
    }
    matrix.postTranslate(windowFrame.left, windowFrame.top);
    matrix.mapRect(place);
    Rect rounded = new Rect();
    place.round(rounded);
    return rounded;
  }
}
