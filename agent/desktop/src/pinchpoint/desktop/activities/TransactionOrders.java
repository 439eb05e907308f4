package pinchpoint.desktop.activities;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.ResultInfo;
import android.app.servertransaction.ActivityConfigurationChangeItem;
import android.app.servertransaction.ActivityLifecycleItem;
import android.app.servertransaction.ActivityRelaunchItem;
import android.app.servertransaction.ActivityResultItem;
import android.app.servertransaction.ClientTransaction;
import android.app.servertransaction.ConfigurationChangeItem;
import android.app.servertransaction.DestroyActivityItem;
import android.app.servertransaction.LaunchActivityItem;
import android.app.servertransaction.NewIntentItem;
import android.app.servertransaction.PauseActivityItem;
import android.app.servertransaction.ResumeActivityItem;
import android.app.servertransaction.StopActivityItem;
import android.app.servertransaction.TopResumedActivityChangeItem;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import pinchpoint.desktop.activities.ActivityRecord.State;
import pinchpoint.desktop.platform.ApiLevel;

/** From API level 28, ActivityThread takes its orders as transactions. */
final class TransactionOrders implements Lifecycle.Orders {
  private static final int TOP = ActivityManager.PROCESS_STATE_TOP;

  private final Supplier<Object> activityClient;

  TransactionOrders(Supplier<Object> activityClient) {
    this.activityClient = activityClient;
  }

  @Override
  public void resume(
      ActivityRecord record,
      boolean launch,
      List<ResultInfo> results,
      List<ReferrerIntent> intents) {
    List<Object> items = new ArrayList<>();
    if (launch) {
      items.add(launchItem(record));
    }
    if (!results.isEmpty()) {
      items.add(item(ActivityResultItem.class, record, results));
    }
    if (!intents.isEmpty()) {
      items.add(item(NewIntentItem.class, record, intents));
    }
    items.add(item(ResumeActivityItem.class, record, TOP, /* isForward */ true));
    execute(record.token, items.toArray());
    if (launch && ApiLevel.isAtLeast(29)) {
      // Once is enough: ActivityThread then reports each loss and gain as it pauses and resumes.
      execute(record.token, item(TopResumedActivityChangeItem.class, record, /* onTop */ true));
    }
  }

  @Override
  public void pause(ActivityRecord record) {
    execute(record.token, pauseItem(record));
  }

  @Override
  public void stop(ActivityRecord record) {
    execute(record.token, item(StopActivityItem.class, record));
  }

  @Override
  public void destroy(ActivityRecord record) {
    execute(record.token, item(DestroyActivityItem.class, record, /* finished */ true));
  }

  @Override
  public void configureProcess(Configuration whole) {
    execute(null, make(ConfigurationChangeItem.class, whole));
  }

  @Override
  public void configure(ActivityRecord record, Configuration override) {
    execute(record.token, item(ActivityConfigurationChangeItem.class, record, override));
  }

  @Override
  public void relaunch(ActivityRecord record, int changes, Configuration override) {
    MergedConfiguration merged = new MergedConfiguration(record.configuration, override);
    execute(
        record.token,
        item(ActivityRelaunchItem.class, record, changes, merged),
        record.state == State.RESUMED
            ? item(ResumeActivityItem.class, record, TOP)
            : pauseItem(record));
  }

  private static Object pauseItem(ActivityRecord record) {
    return item(
        PauseActivityItem.class,
        record,
        record.finishing, /* userLeaving */
        false, /* dontReport */
        true);
  }

  private Object launchItem(ActivityRecord record) {
    return item(
        LaunchActivityItem.class,
        record,
        record.intent,
        record.info,
        record.savedState,
        new Configuration(record.configuration),
        /* override */ new Configuration(),
        CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
        /* referrer */ record.info.packageName,
        /* ident */ 0,
        /* deviceId */ ApiLevel.isAtLeast(34) ? Integer.valueOf(0) : null,
        TOP,
        /* isForward */ true,
        /* assistToken */ new Binder(),
        /* shareableActivityToken */ new Binder(),
        activityClient.get());
  }

  /** From API level 35, an item names its activity and may describe its window. */
  private static Object item(Class<?> type, ActivityRecord record, Object... arguments) {
    List<Object> offered = new ArrayList<>(Arrays.asList(arguments));
    if (ApiLevel.isAtLeast(35)) {
      offered.addAll(0, List.of(record.token, new ActivityWindowInfo()));
    }
    return make(type, offered.toArray());
  }

  /** Up to API level 35 these come from a pool. */
  private static Object make(Class<?> type, Object... offered) {
    return ApiLevel.isAtLeast(36)
        ? ApiLevel.construct(type, offered)
        : ApiLevel.call(type, "obtain", offered);
  }

  private static void execute(IBinder token, Object... items) {
    ActivityThread thread = ActivityThread.currentActivityThread();
    ClientTransaction transaction =
        (ClientTransaction) make(ClientTransaction.class, thread.getApplicationThread(), token);
    for (Object item : items) {
      String byKind =
          item instanceof ActivityLifecycleItem ? "setLifecycleStateRequest" : "addCallback";
      ApiLevel.call(transaction, ApiLevel.isAtLeast(35) ? "addTransactionItem" : byKind, item);
    }
    thread.executeTransaction(transaction);
  }
}
