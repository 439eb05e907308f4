package pinchpoint.desktop.services;

import android.app.IActivityClientController;
import android.app.IActivityManager;
import android.app.IActivityTaskManager;
import android.app.IAlarmManager;
import android.app.ISearchManager;
import android.content.Context;
import android.os.IInterface;
import java.util.function.Function;
import org.robolectric.shadows.ShadowServiceManager;
import pinchpoint.desktop.activities.ActivityCalls;
import pinchpoint.desktop.activities.ActivityStack;
import pinchpoint.desktop.activities.Task;
import pinchpoint.desktop.messaging.Alarms;
import pinchpoint.desktop.messaging.Broadcasts;
import pinchpoint.desktop.messaging.PendingIntents;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;

/** The system services of one app process. */
public final class SystemServer {
  private static volatile SystemServer current = new SystemServer();

  public final ActivityStack activities = new ActivityStack(this::activityClient);
  public final Task task = new Task(activities);
  private final AppServices services = new AppServices();
  private final Broadcasts broadcasts = new Broadcasts();
  private final PendingIntents pendingIntents = new PendingIntents(broadcasts);

  private final ActivityCalls activityCalls = new ActivityCalls(activities, this::activityClient);
  public final IActivityManager activityManager =
      BinderCall.serve(IActivityManager.class, this::answer);

  // These two were split off the activity manager, and are null on the levels before.
  public final Object taskManager =
      ApiLevel.isAtLeast(29)
          ? BinderCall.serve(IActivityTaskManager.class, activityCalls::answer)
          : null;
  private final Object activityClient =
      ApiLevel.isAtLeast(31)
          ? BinderCall.serve(IActivityClientController.class, activityCalls::answer)
          : null;

  private SystemServer() {}

  public static SystemServer current() {
    return current;
  }

  public static void restart() {
    current = new SystemServer();
    serve(Context.ALARM_SERVICE, IAlarmManager.class, new Alarms()::answer);
    serve(Context.SEARCH_SERVICE, ISearchManager.class, SearchCalls::answer);
  }

  private static <T extends IInterface> void serve(
      String name, Class<T> service, Function<BinderCall, Object> handler) {
    ShadowServiceManager.addBinderService(name, service, BinderCall.serve(service, handler));
  }

  /** The service that activities report to. Null below API level 31. */
  public Object activityClient() {
    return activityClient;
  }

  private Object answer(BinderCall call) {
    String name = call.name();
    if (name.contains("IntentSender") && !name.startsWith("startActivity")) {
      return pendingIntents.answer(call);
    } else if (name.contains("Receiver") || name.contains("broadcast")) {
      return broadcasts.answer(call);
    }
    return name.contains("Service") ? services.answer(call) : activityCalls.answer(call);
  }
}
