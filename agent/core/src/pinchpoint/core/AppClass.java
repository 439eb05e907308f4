package pinchpoint.core;

import android.view.View;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What reflection says about one class: the callbacks and fields that app code gave it. */
final class AppClass {
  private static final Map<Class<?>, AppClass> CACHE = new ConcurrentHashMap<>();
  private static final Map<String, List<Callback>> BY_NAME = new HashMap<>();
  private static final List<String> MOUSE_METHODS =
      Arrays.asList("onGenericMotionEvent", "dispatchGenericMotionEvent", "onHoverEvent");

  static {
    for (Callback callback : Callback.values()) {
      BY_NAME.computeIfAbsent(callback.method, name -> new ArrayList<>()).add(callback);
    }
  }

  private final Map<Callback, List<Method>> implementations = new EnumMap<>(Callback.class);
  private final List<Field> objectFields = new ArrayList<>();
  private boolean fillsMenu;
  private boolean hearsMouse;

  private AppClass(Class<?> type) {
    for (Class<?> level = type; isApp(level); level = level.getSuperclass()) {
      try {
        readMethods(level);
        readFields(level);
      } catch (LinkageError namesMissingClass) {
        // Reflection resolves every member's types at once. The rest of the chain still counts.
      }
    }
  }

  static AppClass of(Object instance) {
    return CACHE.computeIfAbsent(instance.getClass(), AppClass::new);
  }

  static void forgetAll() {
    CACHE.clear();
    Shape.forgetAll();
    LayoutTree.forgetAll();
  }

  /** Whether the class came with the APK, libraries included. */
  static boolean isApp(Class<?> type) {
    return type != null
        && type.getClassLoader() != null
        && type.getClassLoader() != View.class.getClassLoader()
        && !type.getName().startsWith("java");
  }

  /** The app's versions of this callback, from the class itself up. */
  List<Method> implementationsOf(Callback callback) {
    return implementations.getOrDefault(callback, Collections.emptyList());
  }

  List<Field> objectFields() {
    return objectFields;
  }

  boolean fillsMenu() {
    return fillsMenu;
  }

  boolean hearsMouse() {
    return hearsMouse;
  }

  private void readMethods(Class<?> level) {
    for (Method method : level.getDeclaredMethods()) {
      fillsMenu |= method.getName().equals("onCreateOptionsMenu");
      hearsMouse |= MOUSE_METHODS.contains(method.getName());
      if ((method.getModifiers() & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.NATIVE)) != 0) {
        continue;
      }
      for (Callback callback : BY_NAME.getOrDefault(method.getName(), Collections.emptyList())) {
        if (callback.descriptor.equals(descriptorOf(method))) {
          implementations.computeIfAbsent(callback, key -> new ArrayList<>()).add(method);
        }
      }
    }
  }

  private void readFields(Class<?> level) {
    for (Field field : level.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
        field.setAccessible(true);
        objectFields.add(field);
      }
    }
  }

  static String descriptorOf(Method method) {
    StringBuilder descriptor = new StringBuilder("(");
    for (Class<?> parameter : method.getParameterTypes()) {
      descriptor.append(descriptorOf(parameter));
    }
    return descriptor.append(')').append(descriptorOf(method.getReturnType())).toString();
  }

  /** The name of an array class is its element's descriptor behind a bracket. */
  private static String descriptorOf(Class<?> type) {
    if (type == void.class) {
      return "V";
    }
    String arrayName = java.lang.reflect.Array.newInstance(type, 0).getClass().getName();
    return arrayName.substring(1).replace('.', '/');
  }
}
