package pinchpoint.desktop.activities;

import android.app.Activity;
import android.app.ResultInfo;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.content.res.TypedArray;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import pinchpoint.desktop.activities.ActivityRecord.State;
import pinchpoint.desktop.display.Display;
import pinchpoint.desktop.display.Screen;
import pinchpoint.desktop.platform.ApiLevel;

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
  private final Orders orders;
  private final Screen screen;

  Lifecycle(ActivityStack stack, Screen screen, Supplier<Object> activityClient) {
    this.screen = screen;
    orders = ApiLevel.isAtLeast(28) ? new TransactionOrders(activityClient) : new OreoOrders(stack);
  }

  /** Creates the activity if need be, and hands it the results and intents that wait for it. */
  void resume(ActivityRecord record) {
    boolean launch = record.state == State.NOT_LAUNCHED;
    if (launch) {
      record.configuration = Screen.configuration();
      record.look = screen.look();
    }
    List<ResultInfo> results = new ArrayList<>(record.results);
    List<ReferrerIntent> intents =
        record.newIntents.stream()
            .map(intent -> new ReferrerIntent(intent, record.info.packageName))
            .toList();
    record.results.clear();
    record.newIntents.clear();
    record.state = State.RESUMED;
    orders.resume(record, launch, results, intents);
  }

  void pause(ActivityRecord record) {
    record.state = State.PAUSED;
    orders.pause(record);
  }

  void stop(ActivityRecord record) {
    record.state = State.STOPPED;
    orders.stop(record);
  }

  void destroy(ActivityRecord record) {
    orders.destroy(record);
  }

  /** Tells the Application, the services and the providers. */
  void configureProcess(Configuration configuration) {
    orders.configureProcess(configuration);
  }

  /** Tells or relaunches an activity that the screen has changed under. Returns whether it had. */
  boolean reconfigure(ActivityRecord record) {
    Configuration current = Screen.configuration();
    if (record.configuration == null) {
      return false;
    }
    int changes = record.look.changesTo(screen.look());
    if (record.configuration.orientation != current.orientation) {
      changes |= ActivityInfo.CONFIG_ORIENTATION | ActivityInfo.CONFIG_SCREEN_SIZE;
    }
    if (changes == 0) {
      return false;
    }
    if (record.look.otherSize() != screen.look().otherSize()) {
      changes |= record.configuration.diff(current) & ActivityInfo.CONFIG_SCREEN_LAYOUT;
    }
    record.configuration = current;
    record.look = screen.look();
    if ((changes & ~record.info.getRealConfigChanged()) == 0) {
      orders.configure(record, overrideOf(current));
      Display.resizeWindows();
      return true;
    }
    if (record.state != State.RESUMED) {
      record.state = State.PAUSED;
    }
    orders.relaunch(record, changes, overrideOf(current));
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
