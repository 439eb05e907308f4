package pinchpoint.desktop.activities;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import android.os.SystemClock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import pinchpoint.desktop.activities.ActivityRecord.ResultTarget;
import pinchpoint.desktop.activities.ActivityRecord.State;
import pinchpoint.desktop.display.DragAndDrop;
import pinchpoint.desktop.display.Screen;

/**
 * The app's one task. Calls change the stack at once; the activities are then brought into line
 * with it, one transition a message, in Android's order: pause, resume, then stop and destroy.
 */
public final class ActivityStack {
  private static final long BETWEEN_VISITS_MS = 500;

  private final List<ActivityRecord> stack = new CopyOnWriteArrayList<>();
  private final Screen screen = new Screen();
  private final Lifecycle lifecycle;
  private boolean inBackground;
  private boolean isVisiting;
  private boolean turnsWhenAway;
  private volatile long leftAtMs;

  /** An activity may add windows until it has been destroyed. */
  private volatile IBinder beingDestroyed;

  /** {@code activityClient} gives the service that a new activity reports to, from API level 31. */
  public ActivityStack(Supplier<Object> activityClient) {
    lifecycle = new Lifecycle(this, screen, activityClient);
  }

  public void start(Intent intent, ActivityInfo info) {
    start(intent, info, null);
  }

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
  public void openFromLauncher(Intent intent, ActivityInfo info) {
    List<ActivityRecord> living = living();
    boolean beganTask = !living.isEmpty() && living.get(0).intent.filterEquals(intent);
    if (beganTask && info.launchMode < ActivityInfo.LAUNCH_SINGLE_TASK) {
      moveToFront();
    } else {
      start(intent, info);
    }
  }

  void finishAbove(ActivityRecord floor) {
    stack.subList(stack.indexOf(floor) + 1, stack.size()).forEach(ActivityRecord::finish);
  }

  /** Another app covers this one until it has stopped, and the user comes straight back. */
  void visitOtherApp() {
    // An app that sends its user away each time that it resumes would never come to rest.
    if (!inBackground && SystemClock.uptimeMillis() - leftAtMs >= BETWEEN_VISITS_MS) {
      moveToBack();
      isVisiting = true;
      if (turnsWhenAway) {
        turnsWhenAway = false;
        rotate();
      }
    }
  }

  /** The phone will be turned during the next visit to another app. */
  public void turnWhenAway() {
    turnsWhenAway = true;
  }

  public void moveToBack() {
    isVisiting = false;
    leftAtMs = inBackground ? leftAtMs : SystemClock.uptimeMillis();
    inBackground = true;
    changed();
  }

  public void moveToFront() {
    inBackground = false;
    changed();
  }

  /** A turn that is still to come is called off instead, so two always undo each other. */
  public void rotate() {
    if (!turnsWhenAway) {
      screen.holdTheOtherWay();
    }
    turnsWhenAway = false;
    changed();
  }

  /** {@code key} is "dark", "font" or "resize". */
  public void switchLook(String key) {
    screen.switchLook(key);
    changed();
  }

  /** Once the app has stopped. Empty if the task cannot outlast the process. */
  public Optional<SavedTask> save() {
    return SavedTask.of(living(), screen);
  }

  /** In a new process. Each activity is created again only when it comes into sight. */
  public void restore(SavedTask task) {
    stack.addAll(task.restore(screen));
    changed();
  }

  /** The activities that are not finishing, from the root up. */
  List<ActivityRecord> living() {
    return stack.stream().filter(each -> !each.finishing).toList();
  }

  /** Whether the app is on its way out, as it is after finishing or going to the back. */
  public boolean isLeaving() {
    return inBackground || stack.stream().anyMatch(each -> each.finishing) || top() == null;
  }

  /** Zero while the app is on the screen. */
  public long msInBackground() {
    return inBackground ? SystemClock.uptimeMillis() - leftAtMs : 0;
  }

  /** Whether a window with this token has an activity to belong to. */
  public boolean hasToken(IBinder token) {
    return token != null && (token == beingDestroyed || find(token) != null);
  }

  /** Null if no activity is left. */
  public String topClassName() {
    ActivityRecord top = top();
    return top == null ? null : top.className();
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
    beingDestroyed = null;
    stack.removeIf(each -> each.finishing && each.state == State.NOT_LAUNCHED);
    ActivityRecord front = inBackground ? null : top();
    for (ActivityRecord each : stack) {
      boolean hasNews = !each.results.isEmpty() || !each.newIntents.isEmpty();
      if (each.state == State.RESUMED && (each != front || hasNews)) {
        lifecycle.pause(each);
        return true;
      }
    }
    if (screen.changeLook(lifecycle::configureProcess)) {
      return true;
    }
    if (front != null && screen.turnFor(front.requestedOrientation, lifecycle::configureProcess)) {
      return true;
    }
    if (front != null && lifecycle.reconfigure(front)) {
      return true;
    }
    for (ActivityRecord each : stack) {
      if (each.showsThrough && !each.finishing && front != null) {
        each.showsThrough = false;
        lifecycle.resume(each);
        return true;
      }
    }
    if (front != null && front.state != State.RESUMED) {
      lifecycle.resume(front);
      return true;
    }
    boolean covered = inBackground;
    for (int i = stack.size() - 1; i >= 0; i--) {
      ActivityRecord each = stack.get(i);
      boolean hides = each.finishing || (covered && each.state == State.PAUSED);
      if (hides && DragAndDrop.current().hasFingerOn(each.token)) {
        // A phone hides the window, which cancels its touch, before the activity stops.
        DragAndDrop.current().takeFinger();
        return true;
      }
      if (each.finishing) {
        stack.remove(each);
        beingDestroyed = each.token;
        lifecycle.destroy(each);
        return true;
      }
      if (covered && each.state == State.PAUSED) {
        lifecycle.stop(each);
        return true;
      }
      if (!covered && each.state == State.PAUSED && lifecycle.reconfigure(each)) {
        return true;
      }
      covered = covered || each.state == State.STOPPED || Lifecycle.isOpaque(each);
    }
    boolean comesBack = isVisiting;
    inBackground &= !comesBack;
    isVisiting = false;
    return comesBack;
  }

  private static boolean has(int flags, int flag) {
    return (flags & flag) != 0;
  }
}
