package pinchpoint.core;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * The block of a {@code pointerInput} modifier. The modifier keeps its last event, which shows
 * without a hook whether the block has been given one.
 */
final class PointerBlock {
  final Object modifier;
  final Object lambda;

  private final Field eventField;
  private final Object eventAtFirst;

  private PointerBlock(Object modifier, Object lambda, Field eventField) {
    this.modifier = modifier;
    this.lambda = lambda;
    this.eventField = eventField;
    eventAtFirst = Shape.read(eventField, modifier);
  }

  /** Null for any other modifier. */
  static PointerBlock in(Object modifier) {
    Field eventField = eventFieldOf(modifier);
    for (Object value : eventField == null ? new ArrayList<>() : Shape.valuesIn(modifier)) {
      Method function = Shape.of(value.getClass()).function;
      if (function != null && function.getParameterTypes().length == 2) {
        return new PointerBlock(modifier, value, eventField);
      }
    }
    return null;
  }

  /** Up to Compose 1.4 a modifier has no block, but only the coroutines that wait for events. */
  static List<Object> waitingIn(Object modifier) {
    List<Object> found = new ArrayList<>();
    for (Object filter : Shape.valuesIn(modifier)) {
      if (eventFieldOf(filter) != null && in(filter) == null) {
        Shape.valuesIn(filter).forEach(vector -> addFirstOf(vector, found));
      }
    }
    return found;
  }

  /** A surface has a block with no code, to keep touches from what lies under it. */
  static boolean isEmpty(Object modifier) {
    PointerBlock block = in(modifier);
    if (block == null) {
      return false;
    }
    // From Compose 1.8, a block that was compiled for an older version has a wrapper.
    List<Object> held = Shape.valuesIn(block.lambda);
    return keepsNothing(block.lambda) || held.size() == 1 && keepsNothing(held.get(0));
  }

  /** A suspending lambda that uses its receiver has a field for it, besides those it inherits. */
  private static boolean keepsNothing(Object lambda) {
    Shape shape = Shape.of(lambda.getClass());
    return shape.function != null
        && !shape.references.isEmpty()
        && shape.references.equals(Shape.of(shape.type.getSuperclass()).references);
  }

  boolean wasGivenAnEvent() {
    return Shape.read(eventField, modifier) != eventAtFirst;
  }

  /** As a hit names a method. */
  String method() {
    Method function = Shape.of(lambda.getClass()).function;
    return lambda.getClass().getName() + "." + function.getName() + AppClass.descriptorOf(function);
  }

  private static void addFirstOf(Object vector, List<Object> into) {
    for (Object content : Shape.valuesIn(vector)) {
      Object[] array = content instanceof Object[] ? (Object[]) content : new Object[0];
      if (array.length > 0 && array[0] != null) {
        into.add(array[0]);
      }
    }
  }

  /** It has two variables for events, the current and the last, and two vectors of coroutines. */
  private static Field eventFieldOf(Object modifier) {
    Shape shape = Shape.of(modifier.getClass());
    Field event = null;
    boolean hasVectors = false;
    for (Field field : shape.references) {
      Class<?> type = field.getType();
      if (AppClass.isApp(type) && !type.isInterface() && shape.declaring(type).size() == 2) {
        boolean isFinal = Modifier.isFinal(field.getModifiers());
        hasVectors |= isFinal;
        event = event == null && !isFinal ? field : event;
      }
    }
    return hasVectors ? event : null;
  }
}
