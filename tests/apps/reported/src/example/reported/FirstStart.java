package example.reported;

import android.Manifest;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.os.Bundle;
import android.provider.CallLog;
import android.widget.TextView;

/**
 * The call log is read while the request for its permission is still open. From
 * https://github.com/HenriDellal/emerald-dialer/issues/74
 */
public class FirstStart extends Page {
  @Override
  void build(Bundle saved) {
    TextView calls = row("No calls");
    if (checkSelfPermission(Manifest.permission.READ_CALL_LOG)
        != PackageManager.PERMISSION_GRANTED) {
      requestPermissions(new String[] {Manifest.permission.READ_CALL_LOG}, 1);
      if (mended) {
        return;
      }
    }
    try (Cursor log =
        getContentResolver().query(CallLog.Calls.CONTENT_URI, null, null, null, null)) {
      calls.setText("Calls: " + (log == null ? 0 : log.getCount()));
    }
  }

  /** The twin. */
  public static final class Mended extends FirstStart {}
}
