package pinchpoint.core;

import android.content.Intent;
import android.graphics.Matrix;
import android.graphics.Point;
import android.graphics.PointF;
import android.graphics.Rect;
import android.graphics.RectF;
import android.net.Uri;
import android.text.SpannableString;
import android.text.SpannableStringBuilder;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Reads a value for a trace. It runs none of the app's code: a method is called only if it is
 * final, or if the object's class is exactly one of the platform's.
 */
final class Values {
  private static final int MAX_CHARS = 200;
  private static final int MAX_ITEMS = 12;
  private static final int MAX_BYTES = 100;
  private static final int MAX_JSON_CHARS = 1500;
  private static final String[] ACTIONS = {
    "DOWN", "UP", "MOVE", "CANCEL", "OUTSIDE", "POINTER_DOWN", "POINTER_UP"
  };

  private Values() {}

  static String jsonOf(Object value) {
    try {
      String json = new JSONArray().put(read(value, true)).toString();
      if (json.length() <= MAX_JSON_CHARS) {
        return json.substring(1, json.length() - 1);
      }
    } catch (JSONException | ReflectiveOperationException | RuntimeException | LinkageError odd) {
      // Its class is still worth telling.
    }
    return "{\"class\":" + JSONObject.quote(clipped(value.getClass().getName())) + "}";
  }

  static String inWords(Throwable thrown) {
    String name = thrown.getClass().getName();
    try {
      boolean isSafe = isPlatforms(thrown.getClass().getMethod("getMessage").getDeclaringClass());
      String message = isSafe ? thrown.getMessage() : null;
      return message == null ? name : name + ": " + clipped(message);
    } catch (NoSuchMethodException | RuntimeException | LinkageError | StackOverflowError odd) {
      return name;
    }
  }

  private static Object read(Object value, boolean looksInside)
      throws JSONException, IllegalAccessException {
    if (value == null) {
      return JSONObject.NULL;
    }
    Class<?> type = value.getClass();
    if (type == Float.class || type == Double.class) {
      // By way of its digits, so that 0.1f does not become 0.10000000149.
      double number = Double.parseDouble(value.toString());
      return Double.isNaN(number) || Double.isInfinite(number) ? value.toString() : number;
    } else if (isOneOf(type, Boolean.class, Integer.class, Long.class, Short.class, Byte.class)) {
      return value;
    } else if (isOneOf(type, String.class, Character.class, StringBuilder.class)
        || isOneOf(type, SpannableString.class, SpannableStringBuilder.class)) {
      return clipped(value.toString());
    }
    JSONObject object = new JSONObject().put("class", clipped(type.getName()));
    if (value instanceof Enum) {
      object.put("name", clipped(((Enum<?>) value).name()));
    } else if (looksInside) {
      addContent(object, value, type);
    }
    return object;
  }

  private static void addContent(JSONObject object, Object value, Class<?> type)
      throws JSONException, IllegalAccessException {
    if (type == MotionEvent.class) {
      addEvent(object, (MotionEvent) value);
    } else if (type == ScaleGestureDetector.class) {
      ScaleGestureDetector detector = (ScaleGestureDetector) value;
      object.put("scale_factor", read(detector.getScaleFactor(), false));
      object.put("focus_x", read(detector.getFocusX(), false));
      object.put("focus_y", read(detector.getFocusY(), false));
      object.put("span", read(detector.getCurrentSpan(), false));
    } else if (type == Matrix.class) {
      float[] numbers = new float[9];
      ((Matrix) value).getValues(numbers);
      addItems(object, numbers);
    } else if (type == Intent.class) {
      object.put("action", read(((Intent) value).getAction(), false));
      object.put("data", read(((Intent) value).getDataString(), false));
    } else if (type == Class.class) {
      object.put("name", clipped(((Class<?>) value).getName()));
    } else if (value instanceof Uri && isPlatforms(type)) {
      object.put("text", clipped(value.toString()));
    } else if (type == char[].class) {
      char[] chars = (char[]) value;
      object.put("text", clipped(new String(chars, 0, Math.min(chars.length, MAX_CHARS + 1))));
    } else if (type == byte[].class) {
      addBytes(object, (byte[]) value);
    } else if (type.isArray()) {
      addItems(object, value);
    } else if (type == ArrayList.class) {
      addItems(object, ((ArrayList<?>) value).toArray());
    } else if (isOneOf(type, Point.class, PointF.class, Rect.class, RectF.class)
        || !(isPlatforms(type) || value instanceof View)) {
      addFields(object, value);
    }
  }

  private static void addEvent(JSONObject object, MotionEvent event)
      throws JSONException, IllegalAccessException {
    int action = event.getActionMasked();
    JSONArray pointers = new JSONArray();
    for (int i = 0; i < event.getPointerCount(); i++) {
      pointers.put(
          new JSONObject()
              .put("id", event.getPointerId(i))
              .put("x", read(event.getX(i), false))
              .put("y", read(event.getY(i), false)));
    }
    object.put("action", action < ACTIONS.length ? ACTIONS[action] : Integer.toString(action));
    if (action == MotionEvent.ACTION_POINTER_DOWN || action == MotionEvent.ACTION_POINTER_UP) {
      object.put("index", event.getActionIndex());
    }
    object.put("pointers", pointers).put("time_ms", event.getEventTime() - event.getDownTime());
  }

  /** In hexadecimal, in which the host can find a secret. */
  private static void addBytes(JSONObject object, byte[] bytes) throws JSONException {
    StringBuilder digits = new StringBuilder();
    for (int i = 0; i < Math.min(bytes.length, MAX_BYTES); i++) {
      digits.append(Character.forDigit(bytes[i] >> 4 & 15, 16));
      digits.append(Character.forDigit(bytes[i] & 15, 16));
    }
    object.put("length", bytes.length).put("hex", digits.toString());
  }

  private static void addItems(JSONObject object, Object array)
      throws JSONException, IllegalAccessException {
    JSONArray items = new JSONArray();
    for (int i = 0; i < Math.min(Array.getLength(array), MAX_ITEMS); i++) {
      items.put(read(Array.get(array, i), false));
    }
    object.put("length", Array.getLength(array)).put("items", items);
  }

  private static void addFields(JSONObject object, Object value)
      throws JSONException, IllegalAccessException {
    JSONObject found = new JSONObject();
    Field[] fields = value.getClass().getDeclaredFields();
    Arrays.sort(fields, Comparator.comparing(Field::getName));
    for (Field field : fields) {
      boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
      if (isPlain && !Modifier.isStatic(field.getModifiers()) && found.length() < MAX_ITEMS) {
        field.setAccessible(true);
        found.put(field.getName(), read(field.get(value), false));
      }
    }
    if (found.length() > 0) {
      object.put("fields", found);
    }
  }

  private static boolean isOneOf(Class<?> type, Class<?>... types) {
    return Arrays.asList(types).contains(type);
  }

  private static boolean isPlatforms(Class<?> type) {
    return type.getClassLoader() == View.class.getClassLoader()
        || type.getClassLoader() == null
        || type.getName().startsWith("java.");
  }

  /** By the ellipsis, the host knows to look for the start of a secret. */
  private static String clipped(String text) {
    return Text.clip(text, MAX_CHARS) + (text.length() > MAX_CHARS ? "\u2026" : "");
  }
}
