package pinchpoint.core;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeProvider;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import pinchpoint.core.PointerNodes.Shown;

/**
 * Reads Compose's semantics tree as views. It goes through accessibility nodes, whose classes are
 * the framework's, so it does not matter what R8 has renamed.
 */
final class VirtualNodes {
  private static final int MAX_NODES = 500;

  private final View host;
  private final AccessibilityNodeProvider provider;
  private final JSONArray into;
  private final OtherText otherText;
  private final Set<Integer> seen = new HashSet<>();
  private final Map<Integer, Shown> shown = new HashMap<>();

  private VirtualNodes(View host, JSONArray into, OtherText otherText) {
    this.host = host;
    this.provider = host.getAccessibilityNodeProvider();
    this.into = into;
    this.otherText = otherText;
  }

  /** Whether the view is the root of a composition: a group that draws and describes itself. */
  static boolean isHost(View view) {
    return view instanceof ViewGroup
        && !AppClass.of(view).implementationsOf(Callback.VIEW_DISPATCH).isEmpty()
        && view.getAccessibilityNodeProvider() != null;
  }

  static void addChildren(
      View host, int hostIndex, Rect hostBounds, JSONArray into, OtherText otherText)
      throws JSONException {
    VirtualNodes nodes = new VirtualNodes(host, into, otherText);
    int id = AccessibilityNodeProvider.HOST_VIEW_ID;
    AccessibilityNodeInfo root = nodes.node(id);
    if (root != null) {
      nodes.addChildren(root, id, hostIndex, hostBounds);
      Shown whole = new Shown(hostIndex, hostBounds, into.getJSONObject(hostIndex));
      PointerNodes.mark(host, whole, nodes.shown, into);
    }
    if (nodes.seen.size() >= MAX_NODES) {
      otherText.noteUnread();
    }
  }

  private void addChildren(AccessibilityNodeInfo parent, int parentId, int parentIndex, Rect clip)
      throws JSONException {
    for (int id : Hidden.virtualChildIds(host, parent, parentId)) {
      AccessibilityNodeInfo node = node(id);
      Rect bounds = new Rect();
      if (node != null) {
        node.getBoundsInScreen(bounds);
      }
      if (node != null && bounds.intersect(clip) && !bounds.isEmpty()) {
        otherText.addIfClipped(node.getText());
        int index = into.length();
        into.put(describe(node, bounds).put("parent", parentIndex).put(ViewMessage.NODE_ID, id));
        shown.put(id, new Shown(index, bounds, into.getJSONObject(index)));
        addChildren(node, id, index, clip);
      }
    }
  }

  /** Null for an id that was seen before. Real child views all carry the host's id. */
  private AccessibilityNodeInfo node(int id) {
    return seen.size() < MAX_NODES && seen.add(id)
        ? provider.createAccessibilityNodeInfo(id)
        : null;
  }

  private static JSONObject describe(AccessibilityNodeInfo node, Rect bounds) throws JSONException {
    String className = String.valueOf(node.getClassName());
    List<AccessibilityAction> actions = node.getActionList();
    boolean editable = node.isEditable();
    return new ViewMessage("node." + className.substring(className.lastIndexOf('.') + 1), bounds)
        .text(node.getText(), editable ? null : node.getContentDescription())
        .flag("virtual", true)
        .flag("enabled", node.isEnabled())
        // A selected tab or radio button says that it is not clickable, and would then be lost.
        .flag("clickable", node.isClickable() || node.isCheckable() || node.isSelected())
        .flag("long_clickable", node.isLongClickable() && !editable)
        .flag(
            "scrolls_horizontally",
            actions.contains(AccessibilityAction.ACTION_SCROLL_LEFT)
                || actions.contains(AccessibilityAction.ACTION_SCROLL_RIGHT)
                || node.getRangeInfo() != null
                    && actions.contains(AccessibilityAction.ACTION_SET_PROGRESS))
        .flag(
            "scrolls_vertically",
            actions.contains(AccessibilityAction.ACTION_SCROLL_UP)
                || actions.contains(AccessibilityAction.ACTION_SCROLL_DOWN))
        .flag("list", node.getCollectionInfo() != null)
        .field(editable, node.isPassword() ? "password" : "text", node.getContentDescription())
        .limits(node.getError(), node.getMaxTextLength())
        .flag("checkable", node.isCheckable())
        .flag("checked", node.isChecked())
        .flag("selected", node.isSelected())
        .json;
  }
}
