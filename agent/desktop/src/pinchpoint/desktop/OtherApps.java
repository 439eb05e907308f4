package pinchpoint.desktop;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import java.util.Arrays;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.ActivityRecord.ResultTarget;

/** Stands in for the rest of a phone: whatever the app asks another app for is answered at once. */
final class OtherApps {
  private OtherApps() {}

  static void answer(Intent request, ResultTarget target) {
    if (PackageManager.ACTION_REQUEST_PERMISSIONS.equals(request.getAction())) {
      target.deliver(Activity.RESULT_OK, permissionResults(request));
    } else {
      target.deliver(Activity.RESULT_CANCELED, null);
    }
  }

  /** Every permission in the manifest is granted from the start, and no other can be. */
  private static Intent permissionResults(Intent request) {
    String[] names = request.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES);
    int[] results =
        Arrays.stream(names)
            .mapToInt(RuntimeEnvironment.getApplication()::checkSelfPermission)
            .toArray();
    return new Intent()
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, names)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, results);
  }
}
