package pinchpoint.core;

import android.view.View;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A node of Compose's layout tree, for what accessibility does not tell: its layers, and how far it
 * has scrolled. R8 renames everything on the way, so objects are known by what they point to.
 */
final class LayoutNode {
  private static final int MAX_NODES = 5000;
  // Compose's own class has over thirty.
  private static final int FEWEST_FIELDS = 12;

  private final View host;
  private final Object node;
  private final LayoutNode parent;
  private List<Object> layers;

  private LayoutNode(View host, Object node, LayoutNode parent) {
    this.host = host;
    this.node = node;
    this.parent = parent;
  }

  /** By the ids of accessibility nodes, which one of their int fields holds. */
  static Map<Integer, LayoutNode> byId(View host, Set<Integer> ids) {
    Map<Integer, LayoutNode> best = Collections.emptyMap();
    for (Object root : heldBy(host)) {
      List<LayoutNode> tree = isRoot(root, host) ? treeOf(root, host) : Collections.emptyList();
      for (Field field : tree.isEmpty() ? new Field[0] : root.getClass().getDeclaredFields()) {
        Map<Integer, LayoutNode> numbered = numberedBy(field, tree);
        numbered.keySet().retainAll(ids);
        best = numbered.size() > best.size() ? numbered : best;
      }
    }
    return best;
  }

  Transform transformIn(Transform around) {
    Transform transform = parent == null ? around : parent.transformIn(around);
    for (Object layer : layers()) {
      transform = transform.with(layer);
    }
    return transform;
  }

  /** Null if none is found. A range has two functions: for the offset, and for the largest. */
  Float scrollOffset(String axis) {
    Predicate<Object> isKey = key -> heldBy(key).contains(axis + "ScrollAxisRange");
    for (Object table : semanticsTables()) {
      List<Float> numbers = new ArrayList<>();
      for (Object function : heldBy(valueIn(table, isKey))) {
        addResultOf(function, numbers);
      }
      if (!numbers.isEmpty()) {
        return Collections.min(numbers);
      }
    }
    return null;
  }

  /** From Compose 1.5 the node keeps its semantics. Before, each modifier in its array does. */
  private List<Object> semanticsTables() {
    List<Object> tables = near(node, 2, this::isOutside);
    for (Object each : inArraysNearby()) {
      if (!isOutside(each)) {
        tables.addAll(near(each, 2, this::isOutside));
      }
    }
    return tables;
  }

  /** Children and modifiers are each in an array, inside a vector, inside a wrapper. */
  private List<Object> inArraysNearby() {
    List<Object> elements = new ArrayList<>();
    for (Object held : near(node, 3, this::isOutside)) {
      Collections.addAll(elements, held instanceof Object[] ? (Object[]) held : new Object[0]);
    }
    return elements;
  }

  private static boolean isRoot(Object object, View host) {
    List<Field> fields = AppClass.of(object).objectFields();
    return fields.size() >= FEWEST_FIELDS
        && !(object instanceof View)
        && fields.stream().anyMatch(each -> each.getType() == object.getClass())
        && holds(object, host);
  }

  private static List<LayoutNode> treeOf(Object root, View host) {
    List<LayoutNode> tree = new ArrayList<>();
    tree.add(new LayoutNode(host, root, null));
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(root);
    for (int i = 0; i < tree.size() && tree.size() < MAX_NODES; i++) {
      LayoutNode parent = tree.get(i);
      for (Object child : parent.inArraysNearby()) {
        if (root.getClass().isInstance(child) && holds(child, parent.node) && seen.add(child)) {
          tree.add(new LayoutNode(host, child, parent));
        }
      }
    }
    return tree;
  }

  /** Empty unless the field is an int in which all nodes differ. */
  private static Map<Integer, LayoutNode> numberedBy(Field field, List<LayoutNode> tree) {
    Map<Integer, LayoutNode> numbered = new HashMap<>();
    if (field.getType() == int.class && !Modifier.isStatic(field.getModifiers())) {
      field.setAccessible(true);
      tree.forEach(each -> numbered.put((Integer) read(field, each.node), each));
    }
    return numbered.size() == tree.size() ? numbered : new HashMap<>();
  }

  /** Each coordinator points to its node, and may have a layer, which points to the host. */
  private List<Object> layers() {
    if (layers == null) {
      layers = new ArrayList<>();
      for (Object part :
          near(node, Integer.MAX_VALUE, each -> isOutside(each) || !holds(each, node))) {
        for (Object layer : heldBy(part)) {
          if (!node.getClass().isInstance(layer) && holds(layer, host) && !holds(layer, node)) {
            addDrawnBy(layer);
          }
        }
      }
    }
    return layers;
  }

  private void addDrawnBy(Object layer) {
    Predicate<Object> leadsAway =
        each -> isOutside(each) || heldBy(each).stream().anyMatch(node.getClass()::isInstance);
    Object drawn =
        layer instanceof View
            ? layer
            : near(layer, 3, leadsAway).stream()
                .filter(Transform::isLayer)
                .findFirst()
                .orElse(null);
    if (drawn != null && !layers.contains(drawn)) {
      layers.add(drawn);
    }
  }

  private boolean isOutside(Object object) {
    return object instanceof View || node.getClass().isInstance(object);
  }

  /** From a Map, or from one of androidx's, which has an array of keys and one of values. */
  private static Object valueIn(Object table, Predicate<Object> isKey) {
    if (table instanceof Map) {
      for (Map.Entry<?, ?> each : ((Map<?, ?>) table).entrySet()) {
        if (isKey.test(each.getKey())) {
          return each.getValue();
        }
      }
    }
    Object[][] arrays =
        heldBy(table).stream().filter(Object[].class::isInstance).toArray(Object[][]::new);
    for (int side = 0; arrays.length == 2 && side < 2; side++) {
      for (int i = 0; i < Math.min(arrays[0].length, arrays[1].length); i++) {
        if (isKey.test(arrays[side][i])) {
          return arrays[1 - side][i];
        }
      }
    }
    return null;
  }

  private static void addResultOf(Object function, List<Float> into) {
    for (Class<?> face : function.getClass().getInterfaces()) {
      for (Method method : face.getDeclaredMethods()) {
        if (method.getParameterTypes().length == 0 && method.getReturnType() == Object.class) {
          try {
            method.setAccessible(true);
            into.add((Float) method.invoke(function));
          } catch (ReflectiveOperationException | ClassCastException isAnother) {
            // R8 merges lambdas, so the class may have other interfaces too.
          }
        }
      }
    }
  }

  /** What lies within so many fields, the nearest first, without what is shut and all behind it. */
  private static List<Object> near(Object start, int depth, Predicate<Object> isShut) {
    List<Object> found = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> level = Arrays.asList(start);
    for (int i = 0; i < depth && !level.isEmpty(); i++) {
      List<Object> next = new ArrayList<>();
      for (Object holder : level) {
        heldBy(holder).stream()
            .filter(each -> seen.add(each) && !isShut.test(each))
            .forEach(next::add);
      }
      found.addAll(next);
      level = next;
    }
    return found;
  }

  private static boolean holds(Object holder, Object held) {
    return heldBy(holder).stream().anyMatch(each -> each == held);
  }

  /** The objects in the fields that classes from the APK have given it. */
  private static List<Object> heldBy(Object holder) {
    List<Object> held = new ArrayList<>();
    if (holder != null) {
      AppClass.of(holder).objectFields().forEach(field -> held.add(read(field, holder)));
      held.removeIf(each -> each == null);
    }
    return held;
  }

  private static Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
