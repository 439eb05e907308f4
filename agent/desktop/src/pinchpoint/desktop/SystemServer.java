package pinchpoint.desktop;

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
  private final Services services = new Services();
  private final Broadcasts broadcasts = new Broadcasts();
  private final PendingIntents pendingIntents = new PendingIntents(broadcasts);

  final DragAndDrop drags = new DragAndDrop();
  public final IActivityManager activityManager =
      BinderCall.serve(IActivityManager.class, this::answer);
  public final IActivityTaskManager taskManager =
      BinderCall.serve(IActivityTaskManager.class, new ActivityCalls(activities)::answer);
  final IActivityClientController activityClient =
      BinderCall.serve(IActivityClientController.class, new ActivityCalls(activities)::answer);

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

  private Object answer(BinderCall call) {
    if (call.name().contains("IntentSender")) {
      return pendingIntents.answer(call);
    }
    boolean aboutBroadcast = call.name().contains("Receiver") || call.name().contains("broadcast");
    return aboutBroadcast ? broadcasts.answer(call) : services.answer(call);
  }
}
