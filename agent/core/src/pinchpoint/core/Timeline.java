package pinchpoint.core;

import android.graphics.Rect;
import android.view.MotionEvent;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** A gesture, read from a Timeline message. */
final class Timeline {
  final List<Frame> frames = new ArrayList<>();

  /** The part of the screen that the fingers cross. */
  final Rect area = new Rect();

  /** What comes just before the frames of the time {@code keyMs}. Mostly empty. */
  final String key;

  final int keyMs;

  Timeline(JSONObject message) throws JSONException {
    key = message.isNull("key") ? "" : message.getString("key");
    keyMs = message.optInt("key_ms");
    Tool tool = Tool.named(message.isNull("tool") ? "finger" : message.getString("tool"));
    JSONArray described = message.getJSONArray("frames");
    for (int i = 0; i < described.length(); i++) {
      Frame frame = new Frame(described.getJSONObject(i), tool);
      frames.add(frame);
      for (MotionEvent.PointerCoords point : frame.coords) {
        area.union((int) point.x, (int) point.y, (int) point.x + 1, (int) point.y + 1);
      }
    }
  }

  static final class Frame {
    final int timeMs;
    final int action;
    final boolean batched;
    final MotionEvent.PointerCoords[] coords;

    /** The fingers that are down before it and after it, with a bit for each id. */
    final int downBefore;

    final int downAfter;

    private final MotionEvent.PointerProperties[] properties;

    private final Tool tool;

    Frame(JSONObject message, Tool tool) throws JSONException {
      this.tool = tool;
      JSONArray pointers = message.getJSONArray("pointers");
      coords = new MotionEvent.PointerCoords[pointers.length()];
      properties = new MotionEvent.PointerProperties[pointers.length()];
      int changedIndex = 0;
      int down = 0;
      for (int i = 0; i < pointers.length(); i++) {
        JSONObject pointer = pointers.getJSONObject(i);
        properties[i] = new MotionEvent.PointerProperties();
        properties[i].id = pointer.getInt("id");
        down |= 1 << properties[i].id;
        properties[i].toolType = tool.type;
        coords[i] = new MotionEvent.PointerCoords();
        coords[i].x = (float) pointer.getDouble("x_px");
        coords[i].y = (float) pointer.getDouble("y_px");
        coords[i].pressure = 1;
        coords[i].size = 0.05f;
        if (properties[i].id == message.getInt("pointer_id")) {
          changedIndex = i;
        }
      }
      batched = message.optBoolean("batched");
      timeMs = message.getInt("time_ms");
      String name = message.getString("action");
      action = actionOf(name, changedIndex, pointers.length() == 1);
      int others = down & ~(1 << message.getInt("pointer_id"));
      downBefore = name.equals("down") ? others : down;
      downAfter = name.equals("cancel") ? 0 : name.equals("up") ? others : down;
    }

    /** Takes away the fingers that it has left down. */
    MotionEvent toCancel(long downTime, long eventTime) {
      return toEvent(MotionEvent.ACTION_CANCEL, downTime, eventTime);
    }

    /** A finger's frame is one event. A mouse's button makes two. */
    List<MotionEvent> toEvents(long downTime, long eventTime) {
      List<MotionEvent> events = new ArrayList<>();
      for (int each : tool.actionsFor(action)) {
        events.add(tool.finish(toEvent(each, downTime, eventTime)));
      }
      return events;
    }

    private MotionEvent toEvent(int sent, long downTime, long eventTime) {
      tool.adjust(coords[0], sent);
      return MotionEvent.obtain(
          downTime,
          eventTime,
          sent,
          coords.length,
          properties,
          coords,
          /* metaState= */ 0,
          tool.buttonsDuring(sent),
          /* xPrecision= */ 1,
          /* yPrecision= */ 1,
          /* deviceId= */ 0,
          /* edgeFlags= */ 0,
          tool.source,
          /* flags= */ 0);
    }

    private static int actionOf(String name, int index, boolean alone) throws JSONException {
      int shiftedIndex = index << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
      switch (name) {
        case "down":
          return alone ? MotionEvent.ACTION_DOWN : MotionEvent.ACTION_POINTER_DOWN | shiftedIndex;
        case "up":
          return alone ? MotionEvent.ACTION_UP : MotionEvent.ACTION_POINTER_UP | shiftedIndex;
        case "move":
          return MotionEvent.ACTION_MOVE;
        case "cancel":
          return MotionEvent.ACTION_CANCEL;
        default:
          throw new JSONException("unknown action " + name);
      }
    }
  }
}
