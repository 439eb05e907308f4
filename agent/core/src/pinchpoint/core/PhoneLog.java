package pinchpoint.core;

import android.os.Process;
import android.util.Log;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What the host reads in the phone's log once the process, and with it the agent, has gone. */
final class PhoneLog {
  private static final int MAX_LINES = 1000;

  private PhoneLog() {}

  /** In the words of Android's own crash log, which an app cannot write to. */
  static void crash(Thread thread, Throwable uncaught) {
    StringWriter text = new StringWriter();
    text.append("FATAL EXCEPTION: " + thread.getName() + "\n");
    text.append("Process: " + Probes.processName() + ", PID: " + Process.myPid() + "\n");
    uncaught.printStackTrace(new PrintWriter(text));
    String[] lines = text.toString().split("\n", -1);
    for (int i = 0; i < Math.min(lines.length, MAX_LINES); i++) {
      Log.e("PinchpointCrash", lines[i]);
    }
  }

  /** An app that kills itself just after this was told to quit. */
  static void touch() {
    Log.i("PinchpointTouch", "A finger lands or lifts");
  }
}
