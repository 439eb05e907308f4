package pinchpoint.core;

import android.view.InputDevice;
import android.view.MotionEvent;
import java.util.Locale;

/** What makes a timeline's events, and how they then differ from a finger's. */
enum Tool {
  FINGER(InputDevice.SOURCE_TOUCHSCREEN, MotionEvent.TOOL_TYPE_FINGER),
  STYLUS(InputDevice.SOURCE_TOUCHSCREEN | InputDevice.SOURCE_STYLUS, MotionEvent.TOOL_TYPE_STYLUS),
  WHEEL_DOWN(InputDevice.SOURCE_MOUSE, MotionEvent.TOOL_TYPE_MOUSE),
  WHEEL_UP(InputDevice.SOURCE_MOUSE, MotionEvent.TOOL_TYPE_MOUSE),
  HOVER(InputDevice.SOURCE_MOUSE, MotionEvent.TOOL_TYPE_MOUSE),
  SECONDARY_CLICK(InputDevice.SOURCE_MOUSE, MotionEvent.TOOL_TYPE_MOUSE);

  final int source;
  final int type;

  Tool(int source, int type) {
    this.source = source;
    this.type = type;
  }

  static Tool named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The actions that stand for this one of a finger. */
  int[] actionsFor(int action) {
    boolean lands = action == MotionEvent.ACTION_DOWN;
    boolean moves = action == MotionEvent.ACTION_MOVE;
    if (this == FINGER || this == STYLUS || (this == SECONDARY_CLICK && moves)) {
      return new int[] {action};
    } else if (this == SECONDARY_CLICK) {
      return lands
          ? new int[] {action, MotionEvent.ACTION_BUTTON_PRESS}
          : new int[] {MotionEvent.ACTION_BUTTON_RELEASE, action};
    } else if (moves) {
      return new int[] {this == HOVER ? MotionEvent.ACTION_HOVER_MOVE : MotionEvent.ACTION_SCROLL};
    }
    return new int[] {lands ? MotionEvent.ACTION_HOVER_ENTER : MotionEvent.ACTION_HOVER_EXIT};
  }

  int buttonsDuring(int action) {
    boolean isUp = action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_BUTTON_RELEASE;
    return this == SECONDARY_CLICK && !isUp ? MotionEvent.BUTTON_SECONDARY : 0;
  }

  void adjust(MotionEvent.PointerCoords point, int action) {
    if (type == MotionEvent.TOOL_TYPE_MOUSE) {
      point.pressure = buttonsDuring(action) == 0 ? 0 : 1;
      point.size = 0;
    }
    if (action == MotionEvent.ACTION_SCROLL) {
      point.setAxisValue(MotionEvent.AXIS_VSCROLL, this == WHEEL_UP ? 1 : -1);
    }
  }

  MotionEvent finish(MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_BUTTON_PRESS || action == MotionEvent.ACTION_BUTTON_RELEASE) {
      Hidden.setActionButton(event, MotionEvent.BUTTON_SECONDARY);
    }
    return event;
  }
}
