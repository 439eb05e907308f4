package pinchpoint.desktop.activities;

import android.app.Activity;
import android.app.ActivityThread;
import android.app.ResultInfo;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.display.Look;

/** One activity in the stack, as the system knows it. */
final class ActivityRecord {
  enum State {
    NOT_LAUNCHED,
    RESUMED,
    PAUSED,
    STOPPED
  }

  /** Where a result goes. {@code who} names a fragment or a permission request. */
  record ResultTarget(ActivityRecord activity, String who, int requestCode) {
    void deliver(int resultCode, Intent data) {
      activity.results.add(new ResultInfo(who, requestCode, resultCode, data));
    }
  }

  final IBinder token = new Binder();
  final Intent intent;
  final ActivityInfo info;
  final List<ResultInfo> results = new ArrayList<>();
  final List<Intent> newIntents = new ArrayList<>();
  ResultTarget resultTarget;
  State state = State.NOT_LAUNCHED;
  boolean finishing;
  int requestedOrientation;

  /** What the activity was last told. */
  Configuration configuration;

  Look look;

  /** The system's own copy, which the app cannot change. */
  final Intent startedWith;

  /** What it saved when it last stopped, in this process or in one that was killed. */
  Bundle savedState;

  /** It lay in sight behind another when its process was killed. */
  boolean showsThrough;

  ActivityRecord(Intent intent, ActivityInfo info, ResultTarget resultTarget) {
    this.intent = intent;
    startedWith = new Intent(intent);
    this.info = info;
    this.resultTarget = resultTarget;
    requestedOrientation = info.screenOrientation;
  }

  /** The activity's class. An alias stands for its target. */
  String className() {
    return info.targetActivity != null ? info.targetActivity : info.name;
  }

  /** Null until the app has created it. */
  Activity instance() {
    ActivityThread thread = ActivityThread.currentActivityThread();
    // On API level 26, getActivity does not allow for that.
    Map<IBinder, ?> created = ReflectionHelpers.getField(thread, "mActivities");
    return created.containsKey(token) ? thread.getActivity(token) : null;
  }

  void finish() {
    finish(Activity.RESULT_CANCELED, null);
  }

  void finish(int resultCode, Intent data) {
    if (!finishing && resultTarget != null) {
      resultTarget.deliver(resultCode, data);
    }
    finishing = true;
  }

  boolean keepsNoHistory() {
    return (info.flags & ActivityInfo.FLAG_NO_HISTORY) != 0
        || (intent.getFlags() & Intent.FLAG_ACTIVITY_NO_HISTORY) != 0;
  }
}
