package pinchpoint.core;

import android.content.Context;
import android.view.View;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the lambdas that a Compose node holds. The host knows from analysis which of them the app
 * gave to a gesture's modifier.
 */
final class HeldLambdas {
  /** A callback is in its modifier, or in a state that a lambda of the modifier's reads. */
  static final int NEAR = 6;

  /** A list's content lies behind several derived states. */
  static final int FAR = 16;

  private static final int MAX_OBJECTS = 400;
  private static final int MAX_NAMES = 100;

  // Larger objects, such as a composer, lead to the whole app. Only a modifier's own are read.
  private static final int MAX_FIELDS = 8;
  private static final int OWN_LEVELS = 2;

  private final LayoutTree tree;
  private final Set<String> names = new LinkedHashSet<>();

  HeldLambdas(LayoutTree tree) {
    this.tree = tree;
  }

  /** As it is named to the host: its class, or that with each of its tags. */
  static List<String> namesOf(Object lambda) {
    List<String> found = new ArrayList<>();
    String name = lambda.getClass().getName();
    for (Field tag : Shape.of(lambda.getClass()).tags) {
      found.add(name + "#" + tag.getName() + "=" + Shape.read(tag, lambda));
    }
    if (found.isEmpty()) {
      found.add(name);
    }
    return found;
  }

  /** Where names are kept, they save the host from hearing of Compose's own lambdas. */
  static boolean isComposes(Object lambda) {
    String name = lambda.getClass().getName();
    return name.startsWith("androidx.") || name.startsWith("kotlin");
  }

  Set<String> names() {
    return names;
  }

  /** Adds those within so many fields of these objects, the nearest first. */
  void search(Collection<Object> starts, int depth) {
    List<Object> level = new ArrayList<>(starts);
    Set<Object> seen = LayoutTree.identitySet();
    seen.addAll(starts);
    for (int distance = 0; distance <= depth && !level.isEmpty(); distance++) {
      List<Object> next = new ArrayList<>();
      for (Object holder : level) {
        Shape shape = Shape.of(holder.getClass());
        if (shape.function != null && !isComposes(holder) && names.size() < MAX_NAMES) {
          names.addAll(namesOf(holder));
        }
        if (shape.function != null
            || distance <= OWN_LEVELS
            || shape.references.size() <= MAX_FIELDS) {
          addHeld(holder, seen, next);
        }
      }
      level = next;
    }
  }

  private void addHeld(Object holder, Set<Object> seen, List<Object> into) {
    for (Field field : Shape.of(holder.getClass()).references) {
      // Coroutines' jobs know one another through volatile fields.
      if (Modifier.isVolatile(field.getModifiers()) || tree.leadsAway(field)) {
        continue;
      }
      Object value = Shape.read(field, holder);
      if (value != null
          && seen.size() < MAX_OBJECTS
          && AppClass.isApp(value.getClass())
          && !(value instanceof View || value instanceof Context || tree.isStructure(value))
          && seen.add(value)) {
        into.add(value);
      }
    }
  }
}
