package pinchpoint.desktop.platform;

import android.app.ActivityThread;

/** The way from a system service back into the app's process. */
public final class AppBinder {
  private AppBinder() {}

  /** Calls a method of IApplicationThread, with arguments as for {@link ApiLevel#call}. */
  public static void tell(String method, Object... arguments) {
    ApiLevel.call(ActivityThread.currentActivityThread().getApplicationThread(), method, arguments);
  }
}
