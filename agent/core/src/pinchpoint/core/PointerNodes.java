package pinchpoint.core;

import android.graphics.Rect;
import android.view.View;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import pinchpoint.core.LayoutTree.Node;

/**
 * Marks the Compose nodes that take pointer events, with the lambdas that they hold. A node that
 * has no semantics, such as a canvas, is added. Main thread only.
 */
final class PointerNodes {
  private static final String BARE_NODE = "node.Pointer";

  private final View host;
  private final LayoutTree tree;
  private final List<Node> nodes;
  private final JSONArray into;
  private final Map<Node, Shown> shown = new IdentityHashMap<>();
  private final Map<Shown, HeldLambdas> marked = new LinkedHashMap<>();
  private final Map<Shown, Shown> adopted = new LinkedHashMap<>();

  /** How many views the message had before any bare node was added. */
  private final int described;

  /** A view that is in the message. */
  static final class Shown {
    final int index;
    final Rect bounds;
    final JSONObject json;

    Shown(int index, Rect bounds, JSONObject json) {
      this.index = index;
      this.bounds = bounds;
      this.json = json;
    }

    boolean scrolls() {
      return json.has("list") || json.has("scrolls_horizontally") || json.has("scrolls_vertically");
    }
  }

  private PointerNodes(View host, LayoutTree tree, JSONArray into) {
    this.host = host;
    this.tree = tree;
    this.nodes = tree.nodesIn(host);
    this.into = into;
    described = into.length();
  }

  /** Does nothing if the composition is not of a known shape. */
  static void mark(View host, Shown whole, Map<Integer, Shown> byId, JSONArray into)
      throws JSONException {
    int described = into.length();
    try {
      LayoutTree tree = LayoutTree.of(host);
      if (tree != null) {
        new PointerNodes(host, tree, into).mark(whole, byId);
      }
    } catch (RuntimeException | LinkageError onlyLookedLikeCompose) {
      // On the main thread this would pass for the app's crash. Its semantics still stand.
      while (into.length() > described) {
        into.remove(into.length() - 1);
      }
    }
  }

  private void mark(Shown whole, Map<Integer, Shown> byId) throws JSONException {
    Field id = tree.idField(nodes, byId.keySet());
    if (id == null && !byId.isEmpty()) {
      return;
    }
    for (Node node : id == null ? Collections.<Node>emptyList() : nodes) {
      shown.put(node, byId.get(Shape.read(id, node.instance)));
    }
    for (Node child : nodes.get(0).children) {
      visit(child, whole);
    }
    for (Map.Entry<Shown, Shown> each : adopted.entrySet()) {
      each.getKey().json.put("parent", each.getValue().index);
    }
    if (into.length() > described) {
      TreeOrder.restore(into, whole.index, described);
    }
    for (Map.Entry<Shown, HeldLambdas> each : marked.entrySet()) {
      each.getKey().json.put("takes_pointers", true);
      if (!each.getValue().names().isEmpty()) {
        each.getKey().json.put("lambdas", new JSONArray(each.getValue().names()));
      }
    }
  }

  private void visit(Node node, Shown around) throws JSONException {
    Shown own = shown.get(node);
    if (own == null && hasSemantics(node)) {
      return; // It is covered, or off the screen.
    }
    if (own != null && isBare(around)) {
      adopted.put(own, around);
    }
    List<Object> takers =
        node.modifiers.stream()
            .filter(each -> tree.isOfKind(each, LayoutTree.POINTER_INPUT))
            .filter(each -> !PointerBlock.isEmpty(each))
            .collect(Collectors.toList());
    Shown target = takers.isEmpty() || own != null ? own : placeFor(node, takers.get(0), around);
    if (target != null && !takers.isEmpty()) {
      HeldLambdas held = marked.computeIfAbsent(target, unused -> new HeldLambdas(tree));
      takers.forEach(each -> search(each, held));
      if (target == own && own.scrolls()) {
        List<Object> starts = Shape.valuesIn(node.instance);
        starts.removeIf(each -> each instanceof View || tree.isStructure(each));
        starts.addAll(node.modifiers);
        held.search(starts, HeldLambdas.FAR);
      }
    }
    for (Node child : node.children) {
      visit(child, own != null || target != null && isBare(target) ? target : around);
    }
  }

  private boolean isBare(Shown view) {
    return view.index >= described;
  }

  private void search(Object modifier, HeldLambdas held) {
    PointerBlock block = PointerBlock.in(modifier);
    held.search(Collections.singleton(block == null ? modifier : block.lambda), HeldLambdas.NEAR);
    if (block == null) {
      held.search(PointerBlock.waitingIn(modifier), HeldLambdas.FAR);
    } else if (!HeldLambdas.isComposes(block.lambda)) {
      Hooks.watch(block, host);
    }
  }

  /** A view with the same bounds stands for a node with no semantics. Failing that, a new one. */
  private Shown placeFor(Node node, Object modifier, Shown around) throws JSONException {
    Rect bounds = tree.boundsOf(modifier, nodes.get(0));
    List<Node> within = new ArrayList<>();
    addDescribed(node, within);
    List<Shown> inside = within.stream().map(shown::get).collect(Collectors.toList());
    inside.removeIf(each -> each == null);
    // A list keeps rows that it does not show, and they keep their last places.
    if (bounds == null || around.scrolls() && inside.isEmpty() && !within.isEmpty()) {
      return null;
    }
    int[] corner = new int[2];
    host.getLocationOnScreen(corner);
    bounds.offset(corner[0], corner[1]);
    if (!bounds.intersect(around.bounds) || bounds.isEmpty()) {
      return null;
    }
    inside.add(around);
    for (Shown each : inside) {
      if (each.json.has("virtual") && each.bounds.equals(bounds) && !each.scrolls()) {
        return each;
      }
    }
    ViewMessage message = new ViewMessage(BARE_NODE, bounds).flag("virtual", true);
    into.put(message.flag("enabled", true).json.put("parent", around.index));
    return new Shown(into.length() - 1, bounds, message.json);
  }

  /** The outermost nodes within this one that have semantics. */
  private void addDescribed(Node node, List<Node> found) {
    for (Node child : node.children) {
      if (hasSemantics(child)) {
        found.add(child);
      } else {
        addDescribed(child, found);
      }
    }
  }

  private boolean hasSemantics(Node node) {
    return node.modifiers.stream().anyMatch(each -> tree.isOfKind(each, LayoutTree.SEMANTICS));
  }
}
