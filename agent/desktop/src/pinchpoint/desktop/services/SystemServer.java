package pinchpoint.desktop.services;

import android.app.IActivityClientController;
import android.app.IActivityManager;
import android.app.IActivityTaskManager;
import android.app.IAlarmManager;
import android.app.ISearchManager;
import android.content.Context;
import android.os.IInterface;
import org.robolectric.shadows.ShadowServiceManager;
import pinchpoint.desktop.activities.ActivityCalls;
import pinchpoint.desktop.activities.ActivityStack;
import pinchpoint.desktop.activities.Task;
import pinchpoint.desktop.messaging.Alarms;
import pinchpoint.desktop.messaging.Broadcasts;
import pinchpoint.desktop.messaging.PendingIntents;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.providers.Providers;
import pinchpoint.desktop.providers.UriGrants;

/** The system services of one app process. */
public final class SystemServer {
  private static volatile SystemServer current = new SystemServer();

  public final ActivityStack activities = new ActivityStack(this::activityClient);
  public final Task task = new Task(activities);
  private final Calls activityCalls = new ActivityCalls(activities, this::activityClient).calls();
  private final Broadcasts broadcasts = new Broadcasts();

  private final PendingIntents pendingIntents = new PendingIntents(broadcasts);
  public final AppServices services = new AppServices(activities, pendingIntents);

  // Android does not look these up by name, so shadows hand them out.
  public final IActivityManager activityManager =
      new Calls()
          .include(activityCalls)
          .include(services.calls())
          .include(broadcasts.calls())
          .include(pendingIntents.calls())
          .include(Providers.calls())
          .include(ApiLevel.isAtLeast(29) ? new Calls() : new UriGrants().calls())
          .serve(IActivityManager.class);

  // These two were split off the activity manager, and are null on the levels before.
  public final Object taskManager =
      ApiLevel.isAtLeast(29) ? activityCalls.serve(IActivityTaskManager.class) : null;
  private final Object activityClient =
      ApiLevel.isAtLeast(31) ? activityCalls.serve(IActivityClientController.class) : null;

  private SystemServer() {}

  public static SystemServer current() {
    return current;
  }

  public static void restart() {
    current = new SystemServer();
    register(Context.ALARM_SERVICE, IAlarmManager.class, new Alarms().calls());
    register(Context.SEARCH_SERVICE, ISearchManager.class, SearchCalls.calls());
  }

  private static <T extends IInterface> void register(String name, Class<T> service, Calls calls) {
    ShadowServiceManager.addBinderService(name, service, calls.serve(service));
  }

  /** The service that activities report to. Null below API level 31. */
  public Object activityClient() {
    return activityClient;
  }
}
