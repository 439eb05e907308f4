package pinchpoint.desktop.activities;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ResultInfo;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.util.DisplayMetrics;
import com.android.internal.content.ReferrerIntent;
import java.util.List;
import pinchpoint.desktop.activities.ActivityRecord.State;
import pinchpoint.desktop.platform.AppBinder;

/** On API levels 26 and 27, each order to ActivityThread is a message of its own. */
final class OreoOrders implements Lifecycle.Orders {
  private static final int TOP = ActivityManager.PROCESS_STATE_TOP;

  private final ActivityStack stack;

  OreoOrders(ActivityStack stack) {
    this.stack = stack;
  }

  @Override
  public void resume(
      ActivityRecord record,
      boolean launch,
      List<ResultInfo> results,
      List<ReferrerIntent> intents) {
    if (launch) {
      AppBinder.tell(
          "scheduleLaunchActivity",
          record.intent,
          record.token,
          /* ident */ 0,
          record.info,
          record.savedState,
          new Configuration(record.configuration),
          /* override */ new Configuration(),
          CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
          /* referrer */ record.info.packageName,
          TOP,
          results,
          intents,
          /* notResumed */ false,
          /* isForward */ true);
      return;
    }
    if (!results.isEmpty()) {
      AppBinder.tell("scheduleSendResult", record.token, results);
    }
    if (!intents.isEmpty()) {
      AppBinder.tell("scheduleNewIntent", intents, record.token);
    }
    AppBinder.tell("scheduleResumeActivity", record.token, TOP, /* isForward */ true);
  }

  @Override
  public void pause(ActivityRecord record) {
    AppBinder.tell("schedulePauseActivity", record.token, record.finishing);
  }

  @Override
  public void stop(ActivityRecord record) {
    AppBinder.tell("scheduleStopActivity", record.token);
  }

  @Override
  public void destroy(ActivityRecord record) {
    AppBinder.tell("scheduleDestroyActivity", record.token, /* finishing */ true);
  }

  @Override
  public void configureProcess(Configuration whole) {
    // Without this, an activity that handles the change keeps its old resources.
    DisplayMetrics metrics = Resources.getSystem().getDisplayMetrics();
    for (ActivityRecord record : stack.living()) {
      Activity activity = record.instance();
      if (activity != null) {
        activity.getResources().updateConfiguration(whole, metrics, /* compat= */ null);
      }
    }
    AppBinder.tell("scheduleConfigurationChanged", whole);
  }

  /** Here an activity has been told along with its process. */
  @Override
  public void configure(ActivityRecord record, Configuration override) {}

  @Override
  public void relaunch(ActivityRecord record, int changes, Configuration override) {
    boolean notResumed = record.state != State.RESUMED;
    AppBinder.tell(
        "scheduleRelaunchActivity",
        record.token,
        changes,
        notResumed,
        record.configuration,
        override);
  }
}
