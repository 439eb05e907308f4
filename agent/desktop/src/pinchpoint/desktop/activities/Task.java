package pinchpoint.desktop.activities;

import android.app.ActivityManager.AppTask;
import android.app.ActivityManager.RecentTaskInfo;
import android.app.ActivityManager.RunningTaskInfo;
import android.app.IAppTask;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.desktop.platform.Calls;

/** The app's task, as ActivityManager shows it. Apps may change the lists that they get. */
@SuppressWarnings("deprecation") // Apps still read the tasks' first id fields.
public final class Task {
  static final int ID = 1;

  private final ActivityStack stack;

  public Task(ActivityStack stack) {
    this.stack = stack;
  }

  public List<RunningTaskInfo> running() {
    List<ActivityRecord> living = stack.living();
    if (living.isEmpty()) {
      return new ArrayList<>();
    }
    RunningTaskInfo info = new RunningTaskInfo();
    info.id = ID;
    info.baseActivity = living.get(0).intent.getComponent();
    info.topActivity = living.get(living.size() - 1).intent.getComponent();
    info.numActivities = living.size();
    return new ArrayList<>(List.of(info));
  }

  public List<AppTask> handles() {
    return stack.living().isEmpty()
        ? new ArrayList<>()
        : new ArrayList<>(List.of(new AppTask(calls().serve(IAppTask.class))));
  }

  private Calls calls() {
    return new Calls()
        .answer("getTaskInfo", call -> recent())
        .accept("moveToFront", call -> stack.moveToFront())
        .accept("finishAndRemoveTask", call -> finishAll());
  }

  private void finishAll() {
    stack.living().forEach(ActivityRecord::finish);
    stack.changed();
  }

  private RecentTaskInfo recent() {
    List<ActivityRecord> living = stack.living();
    RecentTaskInfo info = new RecentTaskInfo();
    info.id = ID;
    info.persistentId = ID;
    info.numActivities = living.size();
    if (!living.isEmpty()) {
      info.baseIntent = living.get(0).intent;
      info.baseActivity = info.baseIntent.getComponent();
      info.topActivity = living.get(living.size() - 1).intent.getComponent();
    }
    return info;
  }
}
