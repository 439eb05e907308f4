package pinchpoint.core;

import android.view.MotionEvent;
import android.view.View;
import java.util.List;

/** Plays a timeline on the device's own clock, as the system's input dispatcher would. */
final class Player {
  // A touch may go on in the next timeline.
  private static View root;
  private static long downTime;
  private static Timeline.Frame last;

  private Player() {}

  static void forgetFingers() {
    root = null;
    last = null;
  }

  static void play(Timeline timeline, Platform platform, Glimpses glimpses) throws AppFailure {
    long start = glimpses.begin();
    if (!goesOnFromLast(timeline, platform, start)) {
      return;
    }
    long deliveredAt = -1;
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
          forgetFingers();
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
      last = frame;
    }
    if (last != null && last.downAfter == 0) {
      forgetFingers();
    }
    glimpses.takeUntil(Integer.MAX_VALUE);
  }

  /**
   * A replay with steps left out may leave fingers down, which are then cancelled, or move some
   * that never landed, in which case this is false.
   */
  private static boolean goesOnFromLast(Timeline timeline, Platform platform, long now)
      throws AppFailure {
    int expected = timeline.frames.isEmpty() ? 0 : timeline.frames.get(0).downBefore;
    int down = last == null ? 0 : last.downAfter;
    if (down != expected) {
      if (down != 0 && root != null) {
        platform.inject(root, last.toCancel(downTime, now));
      }
      forgetFingers();
    }
    return down == expected || expected == 0;
  }
}
