package pinchpoint.core;

/**
 * The framework methods through which input reaches an app's code. Every hook engine hooks the
 * app's implementations of these. This file uses no Android class, so that build tools can read it.
 */
public enum Callback {
  VIEW_TOUCH(Role.VIEW, "android.view.View", "onTouchEvent", Shape.EVENT, null),
  VIEW_DISPATCH(Role.VIEW, "android.view.View", "dispatchTouchEvent", Shape.EVENT, null),
  VIEW_INTERCEPT(Role.VIEW, "android.view.ViewGroup", "onInterceptTouchEvent", Shape.EVENT, null),
  VIEW_DRAG(Role.VIEW, "android.view.View", "onDragEvent", "(Landroid/view/DragEvent;)Z", "drag"),

  ACTIVITY_TOUCH(Role.WINDOW, "android.app.Activity", "onTouchEvent", Shape.EVENT, null),
  ACTIVITY_DISPATCH(Role.WINDOW, "android.app.Activity", "dispatchTouchEvent", Shape.EVENT, null),
  DIALOG_TOUCH(Role.WINDOW, "android.app.Dialog", "onTouchEvent", Shape.EVENT, null),
  DIALOG_DISPATCH(Role.WINDOW, "android.app.Dialog", "dispatchTouchEvent", Shape.EVENT, null),

  TOUCH(Role.LISTENER, "android.view.View$OnTouchListener", "onTouch", Shape.VIEW_EVENT, null),
  CLICK(Role.LISTENER, "android.view.View$OnClickListener", "onClick", Shape.VIEW + "V", "click"),
  LONG_CLICK(
      Role.LISTENER,
      "android.view.View$OnLongClickListener",
      "onLongClick",
      Shape.VIEW + "Z",
      "long_click"),
  DRAG(
      Role.LISTENER,
      "android.view.View$OnDragListener",
      "onDrag",
      "(Landroid/view/View;Landroid/view/DragEvent;)Z",
      "drag"),
  ITEM_CLICK(
      Role.LISTENER,
      "android.widget.AdapterView$OnItemClickListener",
      "onItemClick",
      Shape.ITEM + "V",
      "click"),
  ITEM_LONG_CLICK(
      Role.LISTENER,
      "android.widget.AdapterView$OnItemLongClickListener",
      "onItemLongClick",
      Shape.ITEM + "Z",
      "long_click"),
  SEEK(
      Role.LISTENER,
      "android.widget.SeekBar$OnSeekBarChangeListener",
      "onProgressChanged",
      "(Landroid/widget/SeekBar;IZ)V",
      "drag"),
  RATE(
      Role.LISTENER,
      "android.widget.RatingBar$OnRatingBarChangeListener",
      "onRatingChanged",
      "(Landroid/widget/RatingBar;FZ)V",
      "drag"),
  SHAPE(
      Role.LISTENER,
      "android.gesture.GestureOverlayView$OnGesturePerformedListener",
      "onGesturePerformed",
      "(Landroid/gesture/GestureOverlayView;Landroid/gesture/Gesture;)V",
      "shape"),

  DOWN(Role.DETECTED, Owner.GESTURE, "onDown", Shape.EVENT, null),
  SHOW_PRESS(Role.DETECTED, Owner.GESTURE, "onShowPress", Shape.EVENT_VOID, "click"),
  SINGLE_TAP_UP(Role.DETECTED, Owner.GESTURE, "onSingleTapUp", Shape.EVENT, "click"),
  LONG_PRESS(Role.DETECTED, Owner.GESTURE, "onLongPress", Shape.EVENT_VOID, "long_click"),
  SCROLL(Role.DETECTED, Owner.GESTURE, "onScroll", Shape.MOTION, "scroll"),
  FLING(Role.DETECTED, Owner.GESTURE, "onFling", Shape.MOTION, "fling"),
  TAP_CONFIRMED(Role.DETECTED, Owner.DOUBLE_TAP, "onSingleTapConfirmed", Shape.EVENT, "click"),
  DOUBLE_TAP(Role.DETECTED, Owner.DOUBLE_TAP, "onDoubleTap", Shape.EVENT, "double_tap"),
  DOUBLE_TAP_EVENT(Role.DETECTED, Owner.DOUBLE_TAP, "onDoubleTapEvent", Shape.EVENT, "double_tap"),
  SCALE_BEGIN(Role.DETECTED, Owner.SCALE, "onScaleBegin", Shape.SCALE + "Z", "scale"),
  SCALE(Role.DETECTED, Owner.SCALE, "onScale", Shape.SCALE + "Z", "scale"),
  SCALE_END(Role.DETECTED, Owner.SCALE, "onScaleEnd", Shape.SCALE + "V", "scale");

  /** How a call is tied to a view. */
  public enum Role {
    /** The receiver is the view. */
    VIEW,
    /** The receiver is an activity or dialog, which stands for its window's root view. */
    WINDOW,
    /** The first argument is the view. */
    LISTENER,
    /** The receiver listens to a detector, and the view is the one that last fed that detector. */
    DETECTED
  }

  public final Role role;

  /** The framework class or interface that declares the method. */
  public final String owner;

  public final String method;
  public final String descriptor;

  /** The gesture kind that a call proves, or null if raw events prove none. */
  public final String kind;

  Callback(Role role, String owner, String method, String descriptor, String kind) {
    this.role = role;
    this.owner = owner;
    this.method = method;
    this.descriptor = descriptor;
    this.kind = kind;
  }

  private static final class Owner {
    static final String GESTURE = "android.view.GestureDetector$OnGestureListener";
    static final String DOUBLE_TAP = "android.view.GestureDetector$OnDoubleTapListener";
    static final String SCALE = "android.view.ScaleGestureDetector$OnScaleGestureListener";
  }

  private static final class Shape {
    static final String EVENT = "(Landroid/view/MotionEvent;)Z";
    static final String EVENT_VOID = "(Landroid/view/MotionEvent;)V";
    static final String MOTION = "(Landroid/view/MotionEvent;Landroid/view/MotionEvent;FF)Z";
    static final String VIEW = "(Landroid/view/View;)";
    static final String VIEW_EVENT = "(Landroid/view/View;Landroid/view/MotionEvent;)Z";
    static final String ITEM = "(Landroid/widget/AdapterView;Landroid/view/View;IJ)";
    static final String SCALE = "(Landroid/view/ScaleGestureDetector;)";
  }
}
