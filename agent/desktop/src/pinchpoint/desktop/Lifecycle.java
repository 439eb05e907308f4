package pinchpoint.desktop;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.servertransaction.ActivityConfigurationChangeItem;
import android.app.servertransaction.ActivityRelaunchItem;
import android.app.servertransaction.ActivityResultItem;
import android.app.servertransaction.ClientTransaction;
import android.app.servertransaction.ClientTransactionItem;
import android.app.servertransaction.ConfigurationChangeItem;
import android.app.servertransaction.DestroyActivityItem;
import android.app.servertransaction.LaunchActivityItem;
import android.app.servertransaction.NewIntentItem;
import android.app.servertransaction.PauseActivityItem;
import android.app.servertransaction.ResumeActivityItem;
import android.app.servertransaction.StopActivityItem;
import android.content.Context;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.desktop.ActivityRecord.State;

/** Moves an activity by the transactions that system_server sends to ActivityThread. */
final class Lifecycle {
  private Lifecycle() {}

  /** Creates the activity if need be, and hands it the results and intents that wait for it. */
  static void resume(ActivityRecord record) {
    List<ClientTransactionItem> items = new ArrayList<>();
    if (record.state == State.NOT_LAUNCHED) {
      items.add(launchItem(record));
    }
    if (!record.results.isEmpty()) {
      items.add(ActivityResultItem.obtain(record.token, new ArrayList<>(record.results)));
      record.results.clear();
    }
    if (!record.newIntents.isEmpty()) {
      List<ReferrerIntent> intents =
          record.newIntents.stream()
              .map(intent -> new ReferrerIntent(intent, record.info.packageName))
              .toList();
      items.add(NewIntentItem.obtain(record.token, intents, /* resume= */ false));
      record.newIntents.clear();
    }
    items.add(ResumeActivityItem.obtain(record.token, /* isForward= */ true, false));
    record.state = State.RESUMED;
    execute(items);
  }

  static void pause(ActivityRecord record) {
    record.state = State.PAUSED;
    execute(List.of(PauseActivityItem.obtain(record.token, record.finishing, false, true, false)));
  }

  static void stop(ActivityRecord record) {
    record.state = State.STOPPED;
    execute(List.of(StopActivityItem.obtain(record.token)));
  }

  static void destroy(ActivityRecord record) {
    execute(List.of(DestroyActivityItem.obtain(record.token, /* finished= */ true)));
  }

  /** Tells the Application, the services and the providers. */
  static void configureProcess(Configuration configuration) {
    execute(List.of(ConfigurationChangeItem.obtain(configuration, Context.DEVICE_ID_DEFAULT)));
  }

  /** Tells or relaunches an activity that the screen has turned under. Returns whether it had. */
  static boolean reconfigure(ActivityRecord record) {
    Configuration current = Screen.configuration();
    if (record.configuration == null || record.configuration.orientation == current.orientation) {
      return false;
    }
    record.configuration = current;
    int changes = ActivityInfo.CONFIG_ORIENTATION | ActivityInfo.CONFIG_SCREEN_SIZE;
    if ((changes & ~record.info.getRealConfigChanged()) == 0) {
      execute(
          List.of(
              ActivityConfigurationChangeItem.obtain(
                  record.token, overrideOf(current), new ActivityWindowInfo())));
      Display.resizeWindows();
      return true;
    }
    ClientTransactionItem relaunch =
        ActivityRelaunchItem.obtain(
            record.token,
            /* pendingResults= */ null,
            /* pendingNewIntents= */ null,
            changes,
            new MergedConfiguration(current, overrideOf(current)),
            /* preserveWindow= */ false,
            new ActivityWindowInfo());
    if (record.state == State.RESUMED) {
      execute(List.of(relaunch, ResumeActivityItem.obtain(record.token, false, false)));
    } else {
      record.state = State.PAUSED;
      execute(List.of(relaunch, PauseActivityItem.obtain(record.token)));
    }
    return true;
  }

  /** The part of the configuration that comes from an activity's window. */
  private static Configuration overrideOf(Configuration whole) {
    Configuration window = new Configuration();
    window.seq = whole.seq;
    window.orientation = whole.orientation;
    window.screenWidthDp = whole.screenWidthDp;
    window.screenHeightDp = whole.screenHeightDp;
    window.windowConfiguration.setTo(whole.windowConfiguration);
    return window;
  }

  static boolean isOpaque(ActivityRecord record) {
    Activity activity = ActivityThread.currentActivityThread().getActivity(record.token);
    return activity != null
        && !ActivityInfo.isTranslucentOrFloating(activity.getWindow().getWindowStyle());
  }

  private static LaunchActivityItem launchItem(ActivityRecord record) {
    record.configuration = Screen.configuration();
    return LaunchActivityItem.obtain(
        record.token,
        record.intent,
        /* ident= */ 0,
        record.info,
        new Configuration(record.configuration),
        /* overrideConfig= */ new Configuration(),
        Context.DEVICE_ID_DEFAULT,
        /* referrer= */ record.info.packageName,
        /* voiceInteractor= */ null,
        ActivityManager.PROCESS_STATE_TOP,
        /* state= */ null,
        /* persistentState= */ null,
        /* pendingResults= */ null,
        /* pendingNewIntents= */ null,
        /* sceneTransitionInfo= */ null,
        /* isForward= */ true,
        /* profilerInfo= */ null,
        /* assistToken= */ new Binder(),
        SystemServer.current().activityClient,
        /* shareableActivityToken= */ new Binder(),
        /* launchedFromBubble= */ false,
        /* taskFragmentToken= */ null,
        /* initialCallerInfoAccessToken= */ new Binder(),
        new ActivityWindowInfo());
  }

  private static void execute(List<ClientTransactionItem> items) {
    ActivityThread thread = ActivityThread.currentActivityThread();
    ClientTransaction transaction = ClientTransaction.obtain(thread.getApplicationThread());
    items.forEach(transaction::addTransactionItem);
    thread.executeTransaction(transaction);
  }
}
