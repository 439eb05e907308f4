package pinchpoint.desktop;

import android.app.IActivityClientController;
import android.app.IActivityManager;
import android.app.IActivityTaskManager;

/** The system services of one app process. */
public final class SystemServer {
  private static volatile SystemServer current = new SystemServer();

  final ActivityStack activities = new ActivityStack();
  final Services services = new Services();

  final DragAndDrop drags = new DragAndDrop();
  public final IActivityManager activityManager =
      BinderCall.serve(IActivityManager.class, services::answer);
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
  }
}
