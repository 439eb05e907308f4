package pinchpoint.desktop.shadows;

import android.util.Log;
import java.util.Objects;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import pinchpoint.desktop.process.AppLog;

/** The native end of the log. */
@Implements(Log.class)
public class LogShadow {
  @Implementation
  protected static int println_native(int buffer, int priority, String tag, String message) {
    if (message == null) {
      throw new NullPointerException("println needs a message");
    }
    AppLog.add(priority, Objects.requireNonNullElse(tag, ""), message);
    return 1;
  }

  @Implementation
  protected static boolean isLoggable(String tag, int level) {
    return level >= Log.INFO;
  }

  @Implementation
  protected static int logger_entry_max_payload_native() {
    return AppLog.MAX_CHARS;
  }
}
