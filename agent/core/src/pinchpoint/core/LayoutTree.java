package pinchpoint.core;

import android.graphics.Rect;
import android.view.View;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compose's tree of layout nodes, with each one's modifiers and place. Its classes are known by
 * their shapes, which have been the same since Compose 1.3. It only reads fields, so none of the
 * app's code runs. Main thread only.
 */
final class LayoutTree {
  // Bits of a modifier's `kindSet`.
  static final int SEMANTICS = 1 << 3;
  static final int POINTER_INPUT = 1 << 4;

  private static final int MAX_NODES = 5000;
  private static final int MAX_FIELDS_TO_CHILDREN = 3;
  private static final Map<Class<?>, LayoutTree> BY_HOST = new HashMap<>();

  private final Field rootField;
  private final Shape nodeShape;
  private final List<List<Field>> pathsToChildren = new ArrayList<>();

  // `LayoutNode.nodes`; `Modifier.Node`'s links and kinds; `NodeCoordinator`'s links and place.
  private Field chain;
  private Shape modifierShape;
  private List<Field> neighbours;
  private List<Field> kindSets;
  private Field coordinatorField;
  private List<Field> wrappers;
  private Field position;
  private Field size;

  /** A layout node. */
  static final class Node {
    final Object instance;
    final List<Object> modifiers;
    final List<Node> children = new ArrayList<>();

    Node(Object instance, List<Object> modifiers) {
      this.instance = instance;
      this.modifiers = modifiers;
    }
  }

  private LayoutTree(Field rootField, Shape nodeShape) {
    this.rootField = rootField;
    this.nodeShape = nodeShape;
  }

  /** Null if the view holds no tree of the known shape, or an empty one. */
  static LayoutTree of(View host) {
    return BY_HOST.computeIfAbsent(host.getClass(), unused -> learn(host));
  }

  static void forgetAll() {
    BY_HOST.clear();
  }

  /** Every node, parents before their children. */
  List<Node> nodesIn(View host) {
    Object root = Shape.read(rootField, host);
    List<Node> nodes = new ArrayList<>();
    nodes.add(new Node(root, modifiersOf(root)));
    Set<Object> seen = identitySet();
    seen.add(root);
    for (int i = 0; i < nodes.size() && nodes.size() < MAX_NODES; i++) {
      Node parent = nodes.get(i);
      for (List<Field> path : pathsToChildren) {
        for (Object child : arrayAt(path, parent.instance)) {
          // A list that Compose keeps as a cache may still have a node that has left.
          if (isNode(child) && !seen.contains(child) && nodeShape.holds(child, parent.instance)) {
            seen.add(child);
            parent.children.add(new Node(child, modifiersOf(child)));
          }
        }
      }
      nodes.addAll(parent.children);
    }
    return nodes;
  }

  /** A modifier has two sets of kinds: its own, and those together with the next modifiers'. */
  boolean isOfKind(Object modifier, int kind) {
    int common = kind;
    for (Field field : kindSets) {
      common &= (Integer) Shape.read(field, modifier);
    }
    return common != 0;
  }

  /** The field that numbers the nodes as accessibility does, or null if none has these numbers. */
  Field idField(List<Node> nodes, Set<Integer> ids) {
    Field best = null;
    int most = 0;
    for (Field field : nodeShape.declaring(int.class)) {
      Set<Object> values = new HashSet<>();
      if (nodes.stream().allMatch(each -> values.add(Shape.read(field, each.instance)))) {
        values.retainAll(ids);
        if (values.size() > most) {
          best = field;
          most = values.size();
        }
      }
    }
    return best;
  }

  /** Within the host, before any layer has moved or scaled it. Null if it has no place. */
  Rect boundsOf(Object modifier, Node root) {
    Object own = Shape.read(coordinatorField, modifier);
    for (Field outwards : wrappers) {
      int left = 0;
      int top = 0;
      Object last = null;
      int steps = 0;
      for (Object at = own; at != null && steps++ < MAX_NODES; at = Shape.read(outwards, at)) {
        long offset = (Long) Shape.read(position, at);
        left += (int) (offset >> 32);
        top += (int) offset;
        last = at;
      }
      if (last != null && Shape.of(last.getClass()).holds(last, root.instance)) {
        long extent = (Long) Shape.read(size, own);
        return new Rect(left, top, left + (int) (extent >> 32), top + (int) extent);
      }
    }
    return null;
  }

  /** Whether following this field would lead to other nodes' modifiers. */
  boolean leadsAway(Field field) {
    return field.getDeclaringClass() == modifierShape.type;
  }

  /** Whether the object is part of the tree itself, and not something that a node holds. */
  boolean isStructure(Object value) {
    return isNode(value)
        || coordinatorField.getType().isInstance(value)
        || chain.getType().isInstance(value);
  }

  private boolean isNode(Object value) {
    return nodeShape.type.isInstance(value);
  }

  private List<Object> modifiersOf(Object node) {
    Object holder = Shape.read(chain, node);
    List<Object> found = new ArrayList<>();
    addModifiers(Shape.of(holder.getClass()).references, holder, found);
    for (int i = 0; i < found.size(); i++) {
      addModifiers(neighbours, found.get(i), found);
    }
    return found;
  }

  private void addModifiers(List<Field> fields, Object holder, List<Object> into) {
    for (Field field : fields) {
      Object value = Shape.read(field, holder);
      if (modifierShape.type.isInstance(value) && !hasSame(into, value)) {
        into.add(value);
      }
    }
  }

  private static boolean hasSame(List<Object> list, Object wanted) {
    for (Object each : list) {
      if (each == wanted) {
        return true;
      }
    }
    return false;
  }

  private static Object[] arrayAt(List<Field> path, Object from) {
    Object at = from;
    for (Field field : path) {
      at = field.getDeclaringClass().isInstance(at) ? Shape.read(field, at) : null;
    }
    return at instanceof Object[] ? (Object[]) at : new Object[0];
  }

  static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** The root node belongs to the view, and has a field for a parent like itself. */
  private static LayoutTree learn(View host) {
    for (Field field : Shape.of(host.getClass()).references) {
      Object root = Shape.read(field, host);
      Shape shape = root == null ? null : Shape.of(root.getClass());
      if (shape != null && !shape.declaring(shape.type).isEmpty() && shape.holds(root, host)) {
        LayoutTree tree = new LayoutTree(field, shape);
        tree.learnChildren(root, root, new ArrayList<>());
        if (!tree.pathsToChildren.isEmpty() && tree.learnChain(root, host)) {
          return tree;
        }
      }
    }
    return null;
  }

  private void learnChildren(Object root, Object at, List<Field> path) {
    if (at instanceof Object[]) {
      Object[] array = (Object[]) at;
      if (array.length > 0 && isNode(array[0]) && nodeShape.holds(array[0], root)) {
        pathsToChildren.add(new ArrayList<>(path));
      }
    } else if (path.size() < MAX_FIELDS_TO_CHILDREN) {
      for (Field field : Shape.of(at.getClass()).references) {
        Object value = Shape.read(field, at);
        if (value != null && !(value instanceof View) && !isNode(value)) {
          path.add(field);
          learnChildren(root, value, path);
          path.remove(path.size() - 1);
        }
      }
    }
  }

  private boolean learnChain(Object root, View host) {
    for (Field field : nodeShape.references) {
      Object holder = Shape.read(field, root);
      if (holder == null || holder == host || !Shape.of(holder.getClass()).holds(holder, root)) {
        continue;
      }
      for (Field end : Shape.of(holder.getClass()).references) {
        Object modifier = Shape.read(end, holder);
        if (modifier != null && learnModifier(modifier, host)) {
          chain = field;
          return true;
        }
      }
    }
    return false;
  }

  private boolean learnModifier(Object modifier, View host) {
    modifierShape = baseOf(modifier.getClass());
    neighbours = modifierShape.declaring(modifierShape.type);
    kindSets = modifierShape.declaring(int.class);
    if (neighbours.size() < 2 || kindSets.size() != 2) {
      return false;
    }
    for (Field field : modifierShape.references) {
      Shape shape = Shape.of(field.getType());
      Object coordinator = Shape.read(field, modifier);
      wrappers = shape.declaring(shape.type);
      if (coordinator != null && wrappers.size() == 2 && shape.declaring(long.class).size() == 1) {
        coordinatorField = field;
        position = shape.declaring(long.class).get(0);
        return learnSize(coordinator, host);
      }
    }
    return false;
  }

  /** The root is as large as its view. */
  private boolean learnSize(Object coordinator, View host) {
    Long extent = (long) host.getMeasuredWidth() << 32 | host.getMeasuredHeight();
    for (Field field : baseOf(coordinator.getClass()).declaring(long.class)) {
      if (extent != 0 && extent.equals(Shape.read(field, coordinator))) {
        size = field;
        return true;
      }
    }
    return false;
  }

  private static Shape baseOf(Class<?> type) {
    Class<?> base = type;
    while (AppClass.isApp(base.getSuperclass())) {
      base = base.getSuperclass();
    }
    return Shape.of(base);
  }
}
