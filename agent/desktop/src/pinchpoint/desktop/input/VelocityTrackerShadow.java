package pinchpoint.desktop.input;

import android.view.MotionEvent;
import android.view.VelocityTracker;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** A device's tracker. Robolectric's averages over 200 ms, and so flings a finger that stopped. */
@Implements(VelocityTracker.class)
public class VelocityTrackerShadow {
  private static final int ACTIVE_POINTER = -1;
  private static final long STOPPED_AFTER_MS = 40;

  private record Finger(PointerHistory x, PointerHistory y) {}

  private final TreeMap<Integer, Finger> fingers = new TreeMap<>();
  private final Map<Integer, float[]> velocities = new HashMap<>();
  private int activePointer;
  private long lastMoveMs;

  @Implementation
  protected void clear() {
    fingers.clear();
    velocities.clear();
  }

  @Implementation
  protected void addMovement(MotionEvent event) {
    if (event == null) {
      throw new IllegalArgumentException("event must not be null");
    }
    switch (event.getActionMasked()) {
      case MotionEvent.ACTION_DOWN -> {
        fingers.clear();
        activePointer = event.getPointerId(0);
        record(event);
      }
      case MotionEvent.ACTION_POINTER_DOWN -> {
        fingers.remove(event.getPointerId(event.getActionIndex()));
        record(event);
      }
      case MotionEvent.ACTION_MOVE -> record(event);
      case MotionEvent.ACTION_UP, MotionEvent.ACTION_POINTER_UP ->
          forgetIfStopped(event.getEventTime());
      default -> {}
    }
  }

  @Implementation
  protected void computeCurrentVelocity(int units) {
    computeCurrentVelocity(units, Float.MAX_VALUE);
  }

  @Implementation
  protected void computeCurrentVelocity(int units, float max) {
    velocities.clear();
    fingers.forEach(
        (id, finger) ->
            velocities.put(
                id, new float[] {scaled(finger.x, units, max), scaled(finger.y, units, max)}));
  }

  @Implementation
  protected float getXVelocity() {
    return getXVelocity(ACTIVE_POINTER);
  }

  @Implementation
  protected float getXVelocity(int id) {
    return getAxisVelocity(MotionEvent.AXIS_X, id);
  }

  @Implementation
  protected float getYVelocity() {
    return getYVelocity(ACTIVE_POINTER);
  }

  @Implementation
  protected float getYVelocity(int id) {
    return getAxisVelocity(MotionEvent.AXIS_Y, id);
  }

  @Implementation
  protected float getAxisVelocity(int axis) {
    return getAxisVelocity(axis, ACTIVE_POINTER);
  }

  @Implementation
  protected float getAxisVelocity(int axis, int id) {
    float[] velocity = velocities.get(id == ACTIVE_POINTER ? activePointer : id);
    return velocity != null && isAxisSupported(axis) ? velocity[axis] : 0;
  }

  @Implementation
  protected boolean isAxisSupported(int axis) {
    return axis == MotionEvent.AXIS_X || axis == MotionEvent.AXIS_Y;
  }

  private void record(MotionEvent event) {
    long time = event.getEventTime();
    forgetIfStopped(time);
    lastMoveMs = time;
    for (int i = 0; i < event.getPointerCount(); i++) {
      Finger finger =
          fingers.computeIfAbsent(
              event.getPointerId(i), id -> new Finger(new PointerHistory(), new PointerHistory()));
      finger.x.add(time, event.getX(i));
      finger.y.add(time, event.getY(i));
    }
    if (!fingers.containsKey(activePointer)) {
      activePointer = fingers.firstKey();
    }
  }

  private void forgetIfStopped(long timeMs) {
    if (timeMs - lastMoveMs > STOPPED_AFTER_MS) {
      fingers.clear();
    }
  }

  private static float scaled(PointerHistory axis, int units, float max) {
    return (float) Math.max(-max, Math.min(max, axis.pixelsPerMs() * units));
  }
}
