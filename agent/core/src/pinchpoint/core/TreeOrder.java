package pinchpoint.core;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Puts views that were appended to a message where the host expects them: after their parents. */
final class TreeOrder {
  private final JSONObject view;
  private final List<TreeOrder> children = new ArrayList<>();

  /** The place of the first view in it that was in order. With none, it lies under its siblings. */
  private int rank = -1;

  private TreeOrder(JSONObject view) {
    this.view = view;
  }

  /** All the views after {@code root} are within it. Those from {@code appended} on are new. */
  static void restore(JSONArray views, int root, int appended) throws JSONException {
    List<TreeOrder> all = new ArrayList<>();
    for (int i = root; i < views.length(); i++) {
      all.add(new TreeOrder(views.getJSONObject(i)));
    }
    for (int i = 1; i < all.size(); i++) {
      all.get(all.get(i).view.getInt("parent") - root).children.add(all.get(i));
      int at = i;
      while (root + i < appended && at > 0 && all.get(at).rank < 0) {
        all.get(at).rank = i;
        at = all.get(at).view.getInt("parent") - root;
      }
    }
    all.get(0).write(views, root);
  }

  /** Returns the next free place. */
  private int write(JSONArray views, int index) throws JSONException {
    views.put(index, view);
    children.sort(Comparator.comparingInt(each -> each.rank));
    int next = index + 1;
    for (TreeOrder child : children) {
      child.view.put("parent", index);
      next = child.write(views, next);
    }
    return next;
  }
}
