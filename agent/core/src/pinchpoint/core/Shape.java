package pinchpoint.core;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A class of the APK's by its fields, which is how it can be known once R8 has renamed it. Unlike
 * {@link AppClass} it leaves the class's methods alone, since listing them loads many classes.
 */
final class Shape {
  private static final Map<Class<?>, Shape> CACHE = new ConcurrentHashMap<>();

  final Class<?> type;

  /** The instance fields that hold objects, with those of its superclasses in the APK. */
  final List<Field> references = new ArrayList<>();

  /** The compiler's own numbers, by which a class that R8 merged from several tells them apart. */
  final List<Field> tags = new ArrayList<>();

  /** What it implements if it is a Kotlin lambda, or else null. */
  final Method function;

  private final List<Field> declared = new ArrayList<>();

  private Shape(Class<?> type) {
    this.type = type;
    Method implemented = null;
    try {
      if (AppClass.isApp(type) && !type.isArray() && !type.isInterface()) {
        Shape parent = of(type.getSuperclass());
        references.addAll(parent.references);
        readFields();
        implemented = functionAmong(type.getInterfaces(), parent.function);
      }
    } catch (LinkageError namesMissingClass) {
      // It is then known by what has been read so far.
    }
    function = implemented;
  }

  static Shape of(Class<?> type) {
    Shape known = CACHE.get(type);
    if (known == null) {
      known = new Shape(type);
      CACHE.put(type, known);
    }
    return known;
  }

  static void forgetAll() {
    CACHE.clear();
  }

  static Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** What an object's fields hold, without the nulls. */
  static List<Object> valuesIn(Object holder) {
    List<Object> values = new ArrayList<>();
    for (Field field : of(holder.getClass()).references) {
      Object value = read(field, holder);
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  /** The instance fields of this type that the class itself declares. */
  List<Field> declaring(Class<?> fieldType) {
    List<Field> found = new ArrayList<>(declared);
    found.removeIf(each -> each.getType() != fieldType);
    return found;
  }

  /** Whether one of this instance's fields holds that very object. */
  boolean holds(Object instance, Object wanted) {
    for (Field field : references) {
      if (read(field, instance) == wanted) {
        return true;
      }
    }
    return false;
  }

  private void readFields() {
    Field[] fields = type.getDeclaredFields();
    // Runtimes list them in different orders.
    Arrays.sort(fields, Comparator.comparing(Field::getName));
    for (Field field : fields) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        declared.add(field);
        Class<?> held = field.getType();
        if (!held.isPrimitive()) {
          references.add(field);
        } else if (field.isSynthetic() && (held == int.class || held == byte.class)) {
          tags.add(field);
        }
      }
    }
  }

  private static Method functionAmong(Class<?>[] interfaces, Method otherwise) {
    for (Class<?> each : interfaces) {
      Method[] methods = AppClass.isApp(each) ? each.getDeclaredMethods() : new Method[0];
      if (methods.length == 1 && methods[0].getReturnType() == Object.class) {
        boolean isErased =
            Arrays.stream(methods[0].getParameterTypes()).allMatch(Object.class::equals);
        // From Compose 1.8 each block implements this, and R8 keeps its name.
        if (isErased || each.getName().endsWith(".PointerInputEventHandler")) {
          return methods[0];
        }
      }
    }
    return otherwise;
  }
}
