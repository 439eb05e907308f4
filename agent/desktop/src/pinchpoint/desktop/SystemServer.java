package pinchpoint.desktop;

import android.app.ActivityThread;
import android.app.IActivityClientController;
import android.app.IActivityManager;
import android.app.IActivityTaskManager;
import android.app.IAlarmManager;
import android.app.ISearchManager;
import android.content.Context;
import android.os.IInterface;
import java.util.function.Function;
import org.robolectric.shadows.ShadowServiceManager;
import pinchpoint.desktop.messaging.Alarms;
import pinchpoint.desktop.messaging.Broadcasts;
import pinchpoint.desktop.messaging.PendingIntents;

/** The system services of one app process. */
public final class SystemServer {
  private static volatile SystemServer current = new SystemServer();

  final ActivityStack activities = new ActivityStack();
  public final Task task = new Task(activities);
  private final Services services = new Services();
  private final Broadcasts broadcasts = new Broadcasts();
  private final PendingIntents pendingIntents = new PendingIntents(broadcasts);

  final DragAndDrop drags = new DragAndDrop();
  private final ActivityCalls activityCalls = new ActivityCalls(activities);
  public final IActivityManager activityManager =
      BinderCall.serve(IActivityManager.class, this::answer);

  // These two were split off the activity manager, and are null on the levels before.
  public final Object taskManager =
      ApiLevel.isAtLeast(29)
          ? BinderCall.serve(IActivityTaskManager.class, activityCalls::answer)
          : null;
  final Object activityClient =
      ApiLevel.isAtLeast(31)
          ? BinderCall.serve(IActivityClientController.class, activityCalls::answer)
          : null;

  private SystemServer() {}

  public static SystemServer current() {
    return current;
  }

  static void restart() {
    current = new SystemServer();
    serve(Context.ALARM_SERVICE, IAlarmManager.class, new Alarms()::answer);
    serve(Context.SEARCH_SERVICE, ISearchManager.class, SearchCalls::answer);
  }

  private static <T extends IInterface> void serve(
      String name, Class<T> service, Function<BinderCall, Object> handler) {
    ShadowServiceManager.addBinderService(name, service, BinderCall.serve(service, handler));
  }

  /** Calls the app's process, with arguments as for {@link ApiLevel#call}. */
  public static void tellApp(String method, Object... arguments) {
    ApiLevel.call(ActivityThread.currentActivityThread().getApplicationThread(), method, arguments);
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
