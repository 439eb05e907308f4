package pinchpoint.core;

import android.view.GestureDetector;
import android.view.InputEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import android.view.Window;
import android.view.accessibility.AccessibilityNodeInfo;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Every private part of Android that the core touches. A field that is closed reads as null. */
public final class Hidden {
  private static final String LISTENER_INFO = "android.view.View$ListenerInfo";
  private static final Field VIEW_LISTENERS = field("android.view.View", "mListenerInfo");
  private static final Field[] LISTENER_SLOTS = {
    field(LISTENER_INFO, "mOnTouchListener"),
    field(LISTENER_INFO, "mOnClickListener"),
    field(LISTENER_INFO, "mOnLongClickListener"),
    field(LISTENER_INFO, "mOnDragListener"),
  };
  private static final Callback[] SLOT_CALLBACKS = {
    Callback.TOUCH, Callback.CLICK, Callback.LONG_CLICK, Callback.DRAG
  };
  private static final Field DECOR_WINDOW =
      field("com.android.internal.policy.DecorView", "mWindow");
  private static final Field GESTURE_LISTENER = field("android.view.GestureDetector", "mListener");
  private static final Field DOUBLE_TAP_LISTENER =
      field("android.view.GestureDetector", "mDoubleTapListener");
  private static final Field SCALE_LISTENER =
      field("android.view.ScaleGestureDetector", "mListener");
  private static final Field SHAPE_LISTENERS =
      field("android.gesture.GestureOverlayView", "mOnGesturePerformedListeners");
  private static final Field SEEK_LISTENER =
      field("android.widget.SeekBar", "mOnSeekBarChangeListener");
  private static final Field WINDOW_ROOTS = field("android.view.WindowManagerGlobal", "mViews");
  private static final Method WINDOW_MANAGER =
      method("android.view.WindowManagerGlobal", "getInstance");
  private static final Method DISPATCH_INPUT =
      method("android.view.ViewRootImpl", "dispatchInputEvent", InputEvent.class);

  private static final Method CHILD_ID =
      method("android.view.accessibility.AccessibilityNodeInfo", "getChildId", int.class);

  private Hidden() {}

  /** The root views of this process, in the order in which they were added. */
  static List<View> windowRoots() {
    List<View> roots = new ArrayList<>();
    for (Object root : (List<?>) read(WINDOW_ROOTS, call(WINDOW_MANAGER, null))) {
      roots.add((View) root);
    }
    return roots;
  }

  /** Queues the event for the window's whole input pipeline, which recycles it afterwards. */
  public static void dispatchInput(View root, InputEvent event) {
    if (root.getParent() != null) {
      call(DISPATCH_INPUT, root.getParent(), event);
    }
  }

  static int virtualChildId(AccessibilityNodeInfo parent, int index) {
    return (int) ((Long) call(CHILD_ID, parent, index) >> 32);
  }

  static Window windowOf(View root) {
    return (Window) read(DECOR_WINDOW, root);
  }

  static void addViewListeners(View view, List<Handler> into) {
    Object info = read(VIEW_LISTENERS, view);
    for (int i = 0; info != null && i < LISTENER_SLOTS.length; i++) {
      Handler.add(into, read(LISTENER_SLOTS[i], info), Handler.Source.LISTENER, SLOT_CALLBACKS[i]);
    }
    Handler.add(into, read(SEEK_LISTENER, view), Handler.Source.LISTENER, Callback.SEEK);
    List<?> shapeListeners = (List<?>) read(SHAPE_LISTENERS, view);
    for (int i = 0; shapeListeners != null && i < shapeListeners.size(); i++) {
      Handler.add(into, shapeListeners.get(i), Handler.Source.LISTENER, Callback.SHAPE);
    }
  }

  static Object gestureListener(GestureDetector detector) {
    return read(GESTURE_LISTENER, detector);
  }

  static Object doubleTapListener(GestureDetector detector) {
    return read(DOUBLE_TAP_LISTENER, detector);
  }

  static Object scaleListener(ScaleGestureDetector detector) {
    return read(SCALE_LISTENER, detector);
  }

  private static Field field(String owner, String name) {
    try {
      Field field = Class.forName(owner).getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException closed) {
      return null;
    }
  }

  private static Method method(String owner, String name, Class<?>... parameters) {
    try {
      return Class.forName(owner).getMethod(name, parameters);
    } catch (ReflectiveOperationException closed) {
      throw new IllegalStateException(closed);
    }
  }

  private static Object read(Field field, Object owner) {
    try {
      return field != null && field.getDeclaringClass().isInstance(owner) ? field.get(owner) : null;
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static Object call(Method method, Object receiver, Object... arguments) {
    try {
      return method.invoke(receiver, arguments);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
