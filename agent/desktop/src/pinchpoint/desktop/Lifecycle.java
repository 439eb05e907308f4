package pinchpoint.desktop;

import android.app.Activity;
import android.app.ResultInfo;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.content.res.TypedArray;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.desktop.ActivityRecord.State;

/** Moves an activity by the orders that system_server gives to ActivityThread. */
final class Lifecycle {
  interface Orders {
    /** Creates the activity first, if it has not been launched. */
    void resume(
        ActivityRecord record,
        boolean launch,
        List<ResultInfo> results,
        List<ReferrerIntent> intents);

    void pause(ActivityRecord record);

    void stop(ActivityRecord record);

    void destroy(ActivityRecord record);

    void configureProcess(Configuration whole);

    void configure(ActivityRecord record, Configuration override);

    /** Leaves the activity in the record's state. */
    void relaunch(ActivityRecord record, int changes, Configuration override);
  }

  private static final int[] SEE_THROUGH = {
    android.R.attr.windowIsFloating, android.R.attr.windowIsTranslucent
  };
  private static final Orders ORDERS =
      ApiLevel.isAtLeast(28) ? new TransactionOrders() : new OreoOrders();

  private Lifecycle() {}

  /** Creates the activity if need be, and hands it the results and intents that wait for it. */
  static void resume(ActivityRecord record) {
    boolean launch = record.state == State.NOT_LAUNCHED;
    if (launch) {
      record.configuration = Screen.configuration();
    }
    List<ResultInfo> results = new ArrayList<>(record.results);
    List<ReferrerIntent> intents =
        record.newIntents.stream()
            .map(intent -> new ReferrerIntent(intent, record.info.packageName))
            .toList();
    record.results.clear();
    record.newIntents.clear();
    record.state = State.RESUMED;
    ORDERS.resume(record, launch, results, intents);
  }

  static void pause(ActivityRecord record) {
    record.state = State.PAUSED;
    ORDERS.pause(record);
  }

  static void stop(ActivityRecord record) {
    record.state = State.STOPPED;
    ORDERS.stop(record);
  }

  static void destroy(ActivityRecord record) {
    ORDERS.destroy(record);
  }

  /** Tells the Application, the services and the providers. */
  static void configureProcess(Configuration configuration) {
    ORDERS.configureProcess(configuration);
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
      ORDERS.configure(record, overrideOf(current));
      Display.resizeWindows();
      return true;
    }
    if (record.state != State.RESUMED) {
      record.state = State.PAUSED;
    }
    ORDERS.relaunch(record, changes, overrideOf(current));
    return true;
  }

  /** The part of the configuration that comes from an activity's window. */
  private static Configuration overrideOf(Configuration whole) {
    Configuration window = new Configuration();
    window.seq = whole.seq;
    window.orientation = whole.orientation;
    window.screenWidthDp = whole.screenWidthDp;
    window.screenHeightDp = whole.screenHeightDp;
    if (ApiLevel.isAtLeast(28)) {
      window.windowConfiguration.setTo(whole.windowConfiguration);
    }
    return window;
  }

  static boolean isOpaque(ActivityRecord record) {
    Activity activity = record.instance();
    if (activity == null) {
      return false;
    }
    TypedArray style = activity.obtainStyledAttributes(SEE_THROUGH);
    boolean opaque = !style.getBoolean(0, false) && !style.getBoolean(1, false);
    style.recycle();
    return opaque;
  }
}
