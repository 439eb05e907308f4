package example.reported;

import android.Manifest;
import android.content.SharedPreferences;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.os.Bundle;
import android.provider.CallLog;

/** Only the very first start imports the call log, and it has not asked for the permission. */
public class FirstImport extends Page {
  @Override
  void build(Bundle saved) {
    SharedPreferences settings = getPreferences(MODE_PRIVATE);
    boolean mayRead =
        checkSelfPermission(Manifest.permission.READ_CALL_LOG) == PackageManager.PERMISSION_GRANTED;
    if (!settings.contains("calls") && (mayRead || !mended)) {
      try (Cursor log =
          getContentResolver().query(CallLog.Calls.CONTENT_URI, null, null, null, null)) {
        settings.edit().putInt("calls", log == null ? 0 : log.getCount()).commit();
      }
    }
    row("Calls: " + settings.getInt("calls", 0));
  }

  /** The twin. */
  public static final class Mended extends FirstImport {}
}
