package pinchpoint.desktop;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import pinchpoint.desktop.ActivityRecord.ResultTarget;
import pinchpoint.desktop.ActivityRecord.State;

/**
 * The app's one task. Calls change the stack at once; the activities are then brought into line
 * with it, one transition a message, in Android's order: pause, resume, then stop and destroy.
 */
final class ActivityStack {
  private final List<ActivityRecord> stack = new CopyOnWriteArrayList<>();
  private final Screen screen = new Screen();
  private boolean inBackground;

  void start(Intent intent, ActivityInfo info, ResultTarget resultTarget) {
    ActivityRecord started = new ActivityRecord(intent, info, resultTarget);
    int flags = intent.getFlags();
    if (has(flags, Intent.FLAG_ACTIVITY_CLEAR_TASK) && has(flags, Intent.FLAG_ACTIVITY_NEW_TASK)) {
      living().forEach(ActivityRecord::finish);
    }
    ActivityRecord existing = topmost(started.className());
    boolean onlyOne = info.launchMode >= ActivityInfo.LAUNCH_SINGLE_TASK;
    boolean reusesTop =
        onlyOne
            || info.launchMode == ActivityInfo.LAUNCH_SINGLE_TOP
            || has(flags, Intent.FLAG_ACTIVITY_SINGLE_TOP);
    if (existing != null && (onlyOne || has(flags, Intent.FLAG_ACTIVITY_CLEAR_TOP))) {
      finishAbove(existing);
      if (!reusesTop) {
        existing.finish();
      }
    } else if (existing != null && has(flags, Intent.FLAG_ACTIVITY_REORDER_TO_FRONT)) {
      stack.remove(existing);
      stack.add(existing);
      reusesTop = true;
    }
    if (existing != null && existing == top() && reusesTop) {
      existing.newIntents.add(intent);
    } else {
      living().stream().filter(ActivityRecord::keepsNoHistory).forEach(ActivityRecord::finish);
      stack.add(started);
    }
    inBackground = false;
    changed();
  }

  /** The intent that began the task only brings it to the front. */
  void openFromLauncher(Intent intent, ActivityInfo info) {
    List<ActivityRecord> living = living();
    boolean beganTask = !living.isEmpty() && living.get(0).intent.filterEquals(intent);
    if (beganTask && info.launchMode < ActivityInfo.LAUNCH_SINGLE_TASK) {
      moveToFront();
    } else {
      start(intent, info, null);
    }
  }

  void finishAbove(ActivityRecord floor) {
    stack.subList(stack.indexOf(floor) + 1, stack.size()).forEach(ActivityRecord::finish);
  }

  void moveToBack() {
    inBackground = true;
    changed();
  }

  void moveToFront() {
    inBackground = false;
    changed();
  }

  void rotate() {
    screen.holdTheOtherWay();
    changed();
  }

  /** The activities that are not finishing, from the root up. */
  List<ActivityRecord> living() {
    return stack.stream().filter(each -> !each.finishing).toList();
  }

  /** Whether the app is on its way out, as it is after finishing or going to the back. */
  boolean isLeaving() {
    return inBackground || stack.stream().anyMatch(each -> each.finishing) || top() == null;
  }

  ActivityRecord top() {
    List<ActivityRecord> living = living();
    return living.isEmpty() ? null : living.get(living.size() - 1);
  }

  ActivityRecord topmost(String className) {
    return living().stream()
        .filter(each -> each.className().equals(className))
        .reduce(null, (lower, higher) -> higher);
  }

  /** Null for a token that is not in the stack, such as that of an activity inside a tab. */
  ActivityRecord find(IBinder token) {
    return stack.stream().filter(each -> each.token == token).findFirst().orElse(null);
  }

  void changed() {
    Handler main = new Handler(Looper.getMainLooper());
    main.post(
        () -> {
          if (makeOneTransition()) {
            changed();
          }
        });
  }

  private boolean makeOneTransition() {
    stack.removeIf(each -> each.finishing && each.state == State.NOT_LAUNCHED);
    ActivityRecord front = inBackground ? null : top();
    for (ActivityRecord each : stack) {
      boolean hasNews = !each.results.isEmpty() || !each.newIntents.isEmpty();
      if (each.state == State.RESUMED && (each != front || hasNews)) {
        Lifecycle.pause(each);
        return true;
      }
    }
    if (front != null && screen.turnFor(front)) {
      return true;
    }
    if (front != null && Lifecycle.reconfigure(front)) {
      return true;
    }
    if (front != null && front.state != State.RESUMED) {
      Lifecycle.resume(front);
      return true;
    }
    boolean covered = inBackground;
    for (int i = stack.size() - 1; i >= 0; i--) {
      ActivityRecord each = stack.get(i);
      if (each.finishing) {
        stack.remove(each);
        Lifecycle.destroy(each);
        return true;
      }
      if (covered && each.state == State.PAUSED) {
        Lifecycle.stop(each);
        return true;
      }
      if (!covered && each.state == State.PAUSED && Lifecycle.reconfigure(each)) {
        return true;
      }
      covered = covered || each.state == State.STOPPED || Lifecycle.isOpaque(each);
    }
    return false;
  }

  private static boolean has(int flags, int flag) {
    return (flags & flag) != 0;
  }
}
