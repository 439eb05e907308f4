package pinchpoint.core;

import android.view.MotionEvent;
import android.view.View;
import java.util.List;

/** Plays a timeline on the device's own clock, as the system's input dispatcher would. */
final class Player {
  private Player() {}

  static void play(Timeline timeline, Platform platform, Glimpses glimpses) throws AppFailure {
    long start = glimpses.begin();
    long downTime = start;
    long deliveredAt = -1;
    View root = null;
    List<MotionEvent> held = null;
    boolean owesKey = !timeline.key.isEmpty();
    for (Timeline.Frame frame : timeline.frames) {
      // Events carry their planned times, so a slow handler does not distort velocities.
      long eventTime = start + frame.timeMs;
      if (held == null) {
        downTime = frame.action == MotionEvent.ACTION_DOWN ? eventTime : downTime;
        held = frame.toEvents(downTime, eventTime);
      } else {
        held.get(0).addBatch(eventTime, frame.coords, /* metaState= */ 0);
      }
      if (frame.batched) {
        continue;
      }
      glimpses.takeUntil(frame.timeMs);
      if (owesKey && frame.timeMs >= timeline.keyMs) {
        owesKey = false;
        platform.runUntil(eventTime);
        if (!platform.pressInTouch(timeline.key)) {
          return;
        }
      }
      // Events of one instant reach the app together, ahead of anything that they post.
      if (eventTime != deliveredAt) {
        platform.runUntil(eventTime);
        deliveredAt = eventTime;
      }
      if (frame.action == MotionEvent.ACTION_DOWN) {
        root = platform.onMain(() -> Windows.rootAt(frame.coords[0].x, frame.coords[0].y));
      }
      for (int i = 0; root != null && i < held.size(); i++) {
        platform.inject(root, held.get(i));
      }
      held = null;
    }
    glimpses.takeUntil(Integer.MAX_VALUE);
  }
}
