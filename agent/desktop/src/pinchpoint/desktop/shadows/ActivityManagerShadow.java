package pinchpoint.desktop.shadows;

import android.app.ActivityManager;
import android.app.IActivityManager;
import android.os.Debug;
import java.util.List;
import java.util.stream.Stream;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowActivityManager;
import pinchpoint.desktop.services.SystemServer;

/** Sends the app's service calls to our system server, and gives it a phone's memory figures. */
@Implements(ActivityManager.class)
public class ActivityManagerShadow extends ShadowActivityManager {
  private static final int MEMORY_CLASS_MIB = 192;
  private static final int LARGE_MEMORY_CLASS_MIB = 512;
  private static final long TOTAL_MEMORY = 4L << 30;

  @Implementation
  protected static IActivityManager getService() {
    return SystemServer.current().activityManager;
  }

  @Override
  @Implementation
  protected List<ActivityManager.RunningTaskInfo> getRunningTasks(int limit) {
    return SystemServer.current().task.running();
  }

  @Override
  @Implementation
  protected List<ActivityManager.AppTask> getAppTasks() {
    return SystemServer.current().task.handles();
  }

  @Override
  @Implementation
  protected int getMemoryClass() {
    return MEMORY_CLASS_MIB;
  }

  @Implementation
  protected int getLargeMemoryClass() {
    return LARGE_MEMORY_CLASS_MIB;
  }

  @Implementation
  protected Debug.MemoryInfo[] getProcessMemoryInfo(int[] processes) {
    return Stream.generate(Debug.MemoryInfo::new)
        .limit(processes.length)
        .toArray(Debug.MemoryInfo[]::new);
  }

  @Override
  @Implementation
  protected void getMemoryInfo(ActivityManager.MemoryInfo info) {
    info.totalMem = TOTAL_MEMORY;
    info.availMem = TOTAL_MEMORY / 2;
    info.threshold = TOTAL_MEMORY / 16;
    info.lowMemory = false;
  }
}
