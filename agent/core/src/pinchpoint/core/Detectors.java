package pinchpoint.core;

import android.content.Context;
import android.view.GestureDetector;
import android.view.ScaleGestureDetector;
import android.view.View;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import pinchpoint.core.Handler.Source;

/** Reads gesture detectors, and finds those that a handler keeps in its fields. */
final class Detectors {
  // Enough for listener -> helper -> GestureDetectorCompat -> its implementation -> detector.
  private static final int MAX_DEPTH = 4;
  private static final int MAX_OBJECTS = 200;

  private Detectors() {}

  /** The app's listeners on a detector. A detector that the framework made for itself has none. */
  static List<Handler> listenersOf(Object detector) {
    List<Handler> found = new ArrayList<>();
    if (detector instanceof GestureDetector) {
      Handler.add(
          found,
          Hidden.gestureListener((GestureDetector) detector),
          Source.DETECTOR,
          Callback.DOWN,
          Callback.SHOW_PRESS,
          Callback.SINGLE_TAP_UP,
          Callback.LONG_PRESS,
          Callback.SCROLL,
          Callback.FLING);
      Handler.add(
          found,
          Hidden.doubleTapListener((GestureDetector) detector),
          Source.DETECTOR,
          Callback.TAP_CONFIRMED,
          Callback.DOUBLE_TAP,
          Callback.DOUBLE_TAP_EVENT);
    } else if (detector instanceof ScaleGestureDetector) {
      Handler.add(
          found,
          Hidden.scaleListener((ScaleGestureDetector) detector),
          Source.DETECTOR,
          Callback.SCALE_BEGIN,
          Callback.SCALE,
          Callback.SCALE_END);
    }
    return found;
  }

  /**
   * The listeners of the detectors that these handlers hold.
   *
   * @param throughOwners also look inside activities and other views, whose detectors may well
   *     serve some other view
   */
  static List<Handler> heldBy(List<Handler> handlers, boolean throughOwners) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> level = new ArrayList<>();
    for (Handler handler : handlers) {
      boolean sharedOwner = handler.source == Source.LISTENER && isOwner(handler.instance);
      if (handler.readsRawEvents()
          && (throughOwners || !sharedOwner)
          && seen.add(handler.instance)) {
        level.add(handler.instance);
      }
    }
    List<Handler> found = new ArrayList<>();
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      List<Object> next = new ArrayList<>();
      for (Object holder : level) {
        for (Field field : AppClass.of(holder).objectFields()) {
          Object value = Shape.read(field, holder);
          if (value instanceof GestureDetector || value instanceof ScaleGestureDetector) {
            if (seen.add(value)) {
              found.addAll(listenersOf(value));
            }
          } else if (value != null
              && AppClass.isApp(value.getClass())
              && (throughOwners || !isOwner(value))
              && seen.size() < MAX_OBJECTS
              && seen.add(value)) {
            next.add(value);
          }
        }
      }
      level = next;
    }
    return found;
  }

  private static boolean isOwner(Object value) {
    return value instanceof View || value instanceof Context;
  }
}
