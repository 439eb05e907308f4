package pinchpoint.desktop.input;

import android.view.MotionEvent;
import android.view.MotionEvent.PointerCoords;
import android.view.MotionEvent.PointerProperties;
import java.util.stream.IntStream;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowMotionEvent;

/**
 * Splits an event between the views that its fingers are on. Robolectric's split loses the event's
 * offset, its history and the unit of its times, so neither of two pressed buttons would click.
 */
@Implements(MotionEvent.class)
public class MotionEventShadow extends ShadowMotionEvent {
  @RealObject private MotionEvent event;

  public MotionEventShadow() {}

  @Implementation(minSdk = 35, methodName = "split")
  protected MotionEvent splitAsOnDevice(int idBits) {
    int[] kept =
        IntStream.range(0, event.getPointerCount())
            .filter(index -> (idBits & 1 << event.getPointerId(index)) != 0)
            .toArray();
    PointerProperties[] properties = new PointerProperties[kept.length];
    for (int i = 0; i < kept.length; i++) {
      properties[i] = new PointerProperties();
      event.getPointerProperties(kept[i], properties[i]);
    }
    MotionEvent part =
        MotionEvent.obtain(
            event.getDownTime(),
            timeOf(0),
            actionFor(kept),
            kept.length,
            properties,
            rawCoordsOf(kept, 0),
            event.getMetaState(),
            event.getButtonState(),
            event.getXPrecision(),
            event.getYPrecision(),
            event.getDeviceId(),
            event.getEdgeFlags(),
            event.getSource(),
            event.getFlags());
    for (int sample = 1; sample <= event.getHistorySize(); sample++) {
      part.addBatch(timeOf(sample), rawCoordsOf(kept, sample), event.getMetaState());
    }
    part.offsetLocation(event.getX() - event.getRawX(), event.getY() - event.getRawY());
    return part;
  }

  /** Another view's finger landing or lifting is only a move for this one. */
  private int actionFor(int[] kept) {
    int action = event.getActionMasked();
    boolean lands = action == MotionEvent.ACTION_POINTER_DOWN;
    if (!lands && action != MotionEvent.ACTION_POINTER_UP) {
      return event.getAction();
    }
    for (int i = 0; i < kept.length; i++) {
      if (kept[i] == event.getActionIndex()) {
        int alone = lands ? MotionEvent.ACTION_DOWN : MotionEvent.ACTION_UP;
        return kept.length == 1 ? alone : action | i << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
      }
    }
    return MotionEvent.ACTION_MOVE;
  }

  private long timeOf(int sample) {
    return sample < event.getHistorySize()
        ? event.getHistoricalEventTime(sample)
        : event.getEventTime();
  }

  private PointerCoords[] rawCoordsOf(int[] kept, int sample) {
    PointerCoords[] coords = new PointerCoords[kept.length];
    for (int i = 0; i < kept.length; i++) {
      coords[i] = new PointerCoords();
      if (sample < event.getHistorySize()) {
        event.getHistoricalPointerCoords(kept[i], sample, coords[i]);
      } else {
        event.getPointerCoords(kept[i], coords[i]);
      }
      coords[i].x -= event.getX() - event.getRawX();
      coords[i].y -= event.getY() - event.getRawY();
    }
    return coords;
  }
}
