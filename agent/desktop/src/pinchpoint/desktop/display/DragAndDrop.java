package pinchpoint.desktop.display;

import android.content.ClipData;
import android.graphics.Point;
import android.graphics.Rect;
import android.os.IBinder;
import android.view.DragEvent;
import android.view.MotionEvent;
import android.view.View;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.core.Hidden;
import pinchpoint.core.Windows;
import pinchpoint.desktop.platform.ApiLevel;

/** Once a view starts a drag, the system takes the finger away and sends drag events instead. */
public final class DragAndDrop {
  private static volatile DragAndDrop current = new DragAndDrop();

  private View root;
  private MotionEvent lastTouch;
  private ClipData data;
  private boolean dragging;
  private boolean isFingerTaken;

  private DragAndDrop() {}

  public static DragAndDrop current() {
    return current;
  }

  /** A drag ends with the app's process. */
  public static void restart() {
    current = new DragAndDrop();
  }

  /** Stands in for the method of View. It fails, as that does, if no finger is down. */
  public static boolean startDragAndDrop(
      View view, ClipData clip, View.DragShadowBuilder shadow, Object localState, int flags) {
    shadow.onProvideShadowMetrics(new Point(), new Point());
    return view.isAttachedToWindow() && current.start(clip, localState);
  }

  private boolean start(ClipData clip, Object localState) {
    if (lastTouch == null || dragging || root.getViewRootImpl() == null) {
      return false;
    }
    ReflectionHelpers.setField(root.getViewRootImpl(), "mLocalDragState", localState);
    dragging = true;
    data = clip;
    MotionEvent cancel = MotionEvent.obtain(lastTouch);
    cancel.setAction(MotionEvent.ACTION_CANCEL);
    Hidden.dispatchInput(root, cancel);
    send(DragEvent.ACTION_DRAG_STARTED, lastTouch);
    return true;
  }

  /** Sends a touch, given in screen coordinates, to the window or to the drag in progress. */
  public void route(View target, MotionEvent touch) {
    Rect frame = Windows.frameOf(target);
    touch.offsetLocation(-frame.left, -frame.top);
    int action = touch.getActionMasked();
    if (!Hidden.isTouch(touch)) {
      Hidden.dispatchInput(target, touch);
      return;
    }
    isFingerTaken &= action != MotionEvent.ACTION_DOWN;
    if (isFingerTaken) {
      return;
    }
    boolean ends = action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_CANCEL;
    root = target;
    lastTouch = ends ? null : MotionEvent.obtain(touch);
    if (!dragging) {
      Hidden.dispatchInput(target, touch);
    } else if (!ends) {
      send(DragEvent.ACTION_DRAG_LOCATION, touch);
    } else {
      if (action == MotionEvent.ACTION_UP) {
        send(DragEvent.ACTION_DROP, touch);
      }
      send(DragEvent.ACTION_DRAG_ENDED, touch);
      dragging = false;
    }
  }

  /** Whether a finger is down on a window of the activity with this token. */
  public boolean hasFingerOn(IBinder activity) {
    return lastTouch != null && Windows.paramsOf(root).token == activity;
  }

  /** Cancels the gesture that is under way, as when its window is hidden or the screen turns. */
  public void takeFinger() {
    if (lastTouch != null) {
      MotionEvent cancel = MotionEvent.obtain(lastTouch);
      cancel.setAction(MotionEvent.ACTION_CANCEL);
      Rect frame = Windows.frameOf(root);
      cancel.offsetLocation(frame.left, frame.top);
      route(root, cancel);
      isFingerTaken = true;
    }
  }

  private void send(int action, MotionEvent at) {
    if (root.getViewRootImpl() == null) {
      return;
    }
    Object event =
        ApiLevel.call(
            DragEvent.class,
            "obtain",
            /* localState, which the window fills in */ new Object(),
            action,
            at.getX(),
            at.getY(),
            data == null ? null : data.getDescription(),
            action == DragEvent.ACTION_DROP ? data : null,
            /* result */ action == DragEvent.ACTION_DRAG_ENDED);
    root.getViewRootImpl().dispatchDragEvent((DragEvent) event);
  }
}
