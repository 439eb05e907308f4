package pinchpoint.core;

import android.os.Message;
import android.view.GestureDetector;
import android.view.InputEvent;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import android.view.Window;
import android.view.accessibility.AccessibilityNodeInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the core does with each {@link Member}, and what it does when a phone closes one. */
public final class Hidden {
  // Compose numbers its nodes as it makes them, and adds these for a role and a description.
  private static final int[] DERIVED_ID_OFFSETS = {1_000_000_000, 2_000_000_000};
  private static final int MAX_ID_DISTANCE = 50_000;

  private Hidden() {}

  /** The root views of this process, in the order in which they were added. */
  static List<View> windowRoots() {
    List<?> roots = (List<?>) Member.WINDOW_ROOTS.read(Member.WINDOW_MANAGER.call(null));
    // A copy first, since another thread may add a window.
    return new ArrayList<>(roots).stream().map(View.class::cast).collect(Collectors.toList());
  }

  /** Queues the event for the window, which recycles it afterwards. Any thread. */
  public static void dispatchInput(View root, InputEvent event) {
    Object window = root.getParent();
    android.os.Handler queue = root.getHandler();
    if (window != null && Member.DISPATCH_INPUT.isOpen()) {
      Member.DISPATCH_INPUT.call(window, event);
    } else if (queue != null) {
      // Like real input, it does not wait behind the next frame.
      Message message = Message.obtain(queue, () -> dispatchToViews(root, event));
      message.setAsynchronous(true);
      message.sendToTarget();
    }
  }

  /** The virtual ids of a node's children. This may take the children out of the node. */
  static int[] virtualChildIds(View host, AccessibilityNodeInfo node, int id) {
    IntStream indices = IntStream.range(0, node.getChildCount());
    if (Member.CHILD_ID.isOpen()) {
      return indices.map(i -> (int) ((Long) Member.CHILD_ID.call(node, i) >> 32)).toArray();
    }
    // No public method tells an id, but removeChild tells whether a guess was right.
    IntStream.Builder found = IntStream.builder();
    for (int offset : DERIVED_ID_OFFSETS) {
      if (node.removeChild(host, id + offset)) {
        found.add(id + offset);
      }
    }
    for (int step = 1; step < 2 * MAX_ID_DISTANCE && node.getChildCount() > 0; step++) {
      int guess = id + (step % 2 == 0 ? -step / 2 : (step + 1) / 2);
      if (node.removeChild(host, guess)) {
        found.add(guess);
      }
    }
    return found.build().sorted().toArray();
  }

  static Window windowOf(View root) {
    return (Window) Member.DECOR_WINDOW.read(root);
  }

  /** A listener in a closed field is left out. Woven hooks still report it when it runs. */
  static void addViewListeners(View view, List<Handler> into) {
    Object info = Member.LISTENER_INFO.read(view);
    addListener(into, Member.TOUCH_LISTENER.read(info), Callback.TOUCH);
    addListener(into, Member.CLICK_LISTENER.read(info), Callback.CLICK);
    addListener(into, Member.LONG_CLICK_LISTENER.read(info), Callback.LONG_CLICK);
    addListener(into, Member.DRAG_LISTENER.read(info), Callback.DRAG);
    addListener(into, Member.SEEK_LISTENER.read(view), Callback.SEEK);
    List<?> shapeListeners = (List<?>) Member.SHAPE_LISTENERS.read(view);
    for (int i = 0; shapeListeners != null && i < shapeListeners.size(); i++) {
      addListener(into, shapeListeners.get(i), Callback.SHAPE);
    }
  }

  static boolean hasMouseListener(View view) {
    Object info = Member.LISTENER_INFO.read(view);
    return Member.HOVER_LISTENER.read(info) != null || Member.GENERIC_LISTENER.read(info) != null;
  }

  static void setActionButton(MotionEvent event, int button) {
    if (Member.SET_ACTION_BUTTON.isOpen()) {
      Member.SET_ACTION_BUTTON.call(event, button);
    }
  }

  /** False for what a mouse does besides pressing and dragging. */
  public static boolean isTouch(MotionEvent event) {
    return event.getActionMasked() <= MotionEvent.ACTION_POINTER_UP;
  }

  static Object gestureListener(GestureDetector detector) {
    return Member.GESTURE_LISTENER.read(detector);
  }

  static Object doubleTapListener(GestureDetector detector) {
    if (Member.DOUBLE_TAP_LISTENER.isOpen()) {
      return Member.DOUBLE_TAP_LISTENER.read(detector);
    }
    // The constructor gives the one listener both jobs if it can do them.
    Object listener = gestureListener(detector);
    return listener instanceof GestureDetector.OnDoubleTapListener ? listener : null;
  }

  static Object scaleListener(ScaleGestureDetector detector) {
    return Member.SCALE_LISTENER.read(detector);
  }

  private static void addListener(List<Handler> into, Object listener, Callback callback) {
    Handler.add(into, listener, Handler.Source.LISTENER, callback);
  }

  private static void dispatchToViews(View root, InputEvent event) {
    if (!root.isAttachedToWindow()) {
      return;
    }
    if (event instanceof KeyEvent) {
      root.dispatchKeyEvent((KeyEvent) event);
    } else if (!isTouch((MotionEvent) event)) {
      root.dispatchGenericMotionEvent((MotionEvent) event);
    } else {
      root.dispatchTouchEvent((MotionEvent) event);
      ((MotionEvent) event).recycle();
    }
  }
}
