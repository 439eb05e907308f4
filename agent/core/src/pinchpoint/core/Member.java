package pinchpoint.core;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Every private member of Android that the agent uses, and who may use it on a phone. */
public enum Member {
  WINDOW_MANAGER(Access.ANY_APP, "android.view.WindowManagerGlobal", "getInstance", new String[0]),
  WINDOW_ROOTS(Access.ANY_APP, "android.view.WindowManagerGlobal", "mViews"),
  DECOR_WINDOW(Access.ANY_APP, "com.android.internal.policy.DecorView", "mWindow"),
  LISTENER_INFO(Access.ANY_APP, "android.view.View", "mListenerInfo"),
  TOUCH_LISTENER(Access.ANY_APP, "android.view.View$ListenerInfo", "mOnTouchListener"),
  CLICK_LISTENER(Access.ANY_APP, "android.view.View$ListenerInfo", "mOnClickListener"),
  LONG_CLICK_LISTENER(Access.ANY_APP, "android.view.View$ListenerInfo", "mOnLongClickListener"),
  SEEK_LISTENER(Access.ANY_APP, "android.widget.SeekBar", "mOnSeekBarChangeListener"),
  GESTURE_LISTENER(Access.ANY_APP, "android.view.GestureDetector", "mListener"),
  SCALE_LISTENER(Access.ANY_APP, "android.view.ScaleGestureDetector", "mListener"),

  DRAG_LISTENER(Access.UP_TO_TARGET_30, "android.view.View$ListenerInfo", "mOnDragListener"),
  HOVER_LISTENER(Access.UP_TO_TARGET_30, "android.view.View$ListenerInfo", "mOnHoverListener"),
  GENERIC_LISTENER(
      Access.UP_TO_TARGET_30, "android.view.View$ListenerInfo", "mOnGenericMotionListener"),
  SET_ACTION_BUTTON(
      Access.ANY_APP, "android.view.MotionEvent", "setActionButton", new String[] {"int"}),
  DISPATCH_INPUT(
      Access.UP_TO_TARGET_30,
      "android.view.ViewRootImpl",
      "dispatchInputEvent",
      new String[] {"android.view.InputEvent"}),

  DOUBLE_TAP_LISTENER(Access.NO_APP, "android.view.GestureDetector", "mDoubleTapListener"),
  SHAPE_LISTENERS(
      Access.NO_APP, "android.gesture.GestureOverlayView", "mOnGesturePerformedListeners"),
  CHILD_ID(
      Access.NO_APP,
      "android.view.accessibility.AccessibilityNodeInfo",
      "getChildId",
      new String[] {"int"}),

  INPUT_MANAGER(Access.SHELL, "android.hardware.input.InputManager", "getInstance", new String[0]),
  INJECT(
      Access.SHELL,
      "android.hardware.input.InputManager",
      "injectInputEvent",
      new String[] {"android.view.InputEvent", "int"}),
  INPUT_MANAGER_FROM_34(
      Access.SHELL, "android.hardware.input.InputManagerGlobal", "getInstance", new String[0]),
  INJECT_FROM_34(
      Access.SHELL,
      "android.hardware.input.InputManagerGlobal",
      "injectInputEvent",
      new String[] {"android.view.InputEvent", "int"});

  public enum Access {
    ANY_APP,
    UP_TO_TARGET_30,
    NO_APP,
    /** Used by the shell helper alone, which is no app and has no restrictions. */
    SHELL
  }

  final Access access;
  final String owner;
  final String member;

  /** Null for a field. */
  final String[] parameters;

  private boolean sought;
  private AccessibleObject found;

  Member(Access access, String owner, String field) {
    this(access, owner, field, null);
  }

  Member(Access access, String owner, String member, String[] parameters) {
    this.access = access;
    this.owner = owner;
    this.member = member;
    this.parameters = parameters;
  }

  /** Whether a phone may refuse it to the core, which counts as the app's code. */
  public boolean mayBeClosed() {
    return access == Access.UP_TO_TARGET_30 || access == Access.NO_APP;
  }

  public Class<?> ownerClass() throws ClassNotFoundException {
    return Class.forName(owner, false, Member.class.getClassLoader());
  }

  public String memberName() {
    return member;
  }

  /** Null for a field. */
  public Class<?>[] parameterTypes() throws ClassNotFoundException {
    Class<?>[] types = parameters == null ? null : new Class<?>[parameters.length];
    for (int i = 0; types != null && i < types.length; i++) {
      types[i] = parameters[i].equals("int") ? int.class : Class.forName(parameters[i]);
    }
    return types;
  }

  /** Android checks only the look-up, so Frida does that for a closed member. Null closes it. */
  public synchronized void supply(AccessibleObject lookedUp) {
    sought = true;
    found = lookedUp;
    if (found != null) {
      found.setAccessible(true);
    }
  }

  boolean isOpen() {
    return find() != null;
  }

  /** Null if the field is closed, or if the holder has no such field. */
  Object read(Object holder) {
    Field field = (Field) find();
    try {
      return field != null && field.getDeclaringClass().isInstance(holder)
          ? field.get(holder)
          : null;
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  Object call(Object receiver, Object... arguments) {
    if (!isOpen()) {
      throw new IllegalStateException("this Android has no " + owner + "." + member);
    }
    try {
      return ((Method) find()).invoke(receiver, arguments);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private synchronized AccessibleObject find() {
    if (!sought) {
      try {
        supply(
            parameters == null
                ? ownerClass().getDeclaredField(member)
                : ownerClass().getDeclaredMethod(member, parameterTypes()));
      } catch (ReflectiveOperationException closed) {
        supply(null);
      }
    }
    return found;
  }
}
