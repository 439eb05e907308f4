package pinchpoint.desktop.phone;

import android.Manifest;
import android.app.Activity;
import android.app.Instrumentation.ActivityResult;
import android.bluetooth.BluetoothAdapter;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.net.Uri;
import android.provider.AlarmClock;
import android.provider.MediaStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.ApiLevel;

/** Stands in for the rest of a phone: whatever the app asks another app for is answered at once. */
@SuppressWarnings("deprecation") // The typed getParcelableExtra needs API level 33.
public final class OtherApps {
  private static final ActivityResult CANCELED = new ActivityResult(Activity.RESULT_CANCELED, null);

  private static final AtomicBoolean ASKED = new AtomicBoolean();

  private OtherApps() {}

  /** Whether one that hides the app has been asked for a result since the last call. */
  public static boolean drainAsked() {
    return ASKED.getAndSet(false);
  }

  public static ActivityResult answer(Intent request) {
    String action = String.valueOf(request.getAction());
    if (!isDialog(request)) {
      ASKED.set(true);
    }
    try {
      if (action.equals(PackageManager.ACTION_REQUEST_PERMISSIONS)) {
        return ok(permissionResults(request));
      } else if (action.equals(Intent.ACTION_CHOOSER)) {
        Intent chosen = request.getParcelableExtra(Intent.EXTRA_INTENT);
        return chosen == null ? CANCELED : answer(chosen);
      } else if (takesPhoto(request)) {
        return ok(photo(request));
      }
      Intent picked = Picker.answer(request);
      if (picked != null) {
        return ok(picked);
      }
    } catch (IOException | SecurityException | IllegalArgumentException cannotWrite) {
      // That would be the other app's failure, which this one sees as a cancellation.
    }
    return CANCELED;
  }

  /** Whether some other app of a stock phone would be started by this intent. */
  public static boolean take(Intent request) {
    String named =
        request.getComponent() != null
            ? request.getComponent().getPackageName()
            : request.getPackage();
    if (named == null || PackageManager.ACTION_REQUEST_PERMISSIONS.equals(request.getAction())) {
      return Intent.ACTION_MAIN.equals(request.getAction()) || !takers(request).isEmpty();
    }
    return !named.equals(app().getPackageName()) && StockApps.mayInclude(named);
  }

  /** Whether the app stays in sight behind what takes this request. */
  public static boolean isDialog(Intent request) {
    String action = String.valueOf(request.getAction());
    return action.equals(Intent.ACTION_CHOOSER) || action.contains("REQUEST");
  }

  /** Throws if the activity that takes this intent is kept from the app. */
  public static void checkPermission(Intent request) {
    String what = "starting " + request;
    switch (String.valueOf(request.getAction())) {
      case Intent.ACTION_CALL -> Permissions.enforce(what, "CALL_PHONE");
      case AlarmClock.ACTION_SET_ALARM, AlarmClock.ACTION_SET_TIMER ->
          Permissions.enforce(what, Manifest.permission.SET_ALARM);
      case BluetoothAdapter.ACTION_REQUEST_ENABLE ->
          Permissions.enforce(what, ApiLevel.isAtLeast(31) ? "BLUETOOTH_CONNECT" : "BLUETOOTH");
      case MediaStore.ACTION_IMAGE_CAPTURE, MediaStore.ACTION_VIDEO_CAPTURE -> {
        // An app that never asks for the camera may borrow it.
        if (Permissions.isRevoked("CAMERA")) {
          Permissions.enforce(what, "CAMERA");
        }
      }
      default -> {}
    }
  }

  /**
   * Those that would take this intent and that the app may see, for one that looks before it asks.
   */
  public static List<ResolveInfo> resolve(Intent request) {
    String named = request.getPackage();
    return takers(request).stream()
        .filter(each -> Queries.sees(each.packageName()))
        .filter(each -> named == null || named.equals(each.packageName()))
        .map(each -> activityOf(each.packageName(), each.label()))
        .toList();
  }

  private static List<StockApps.App> takers(Intent request) {
    Intent asked = Objects.requireNonNullElse(request.getSelector(), request);
    return StockApps.taking(asked, asked.resolveTypeIfNeeded(app().getContentResolver()));
  }

  private static ResolveInfo activityOf(String packageName, String label) {
    ResolveInfo match = new ResolveInfo();
    match.nonLocalizedLabel = label;
    match.activityInfo = new ActivityInfo();
    match.activityInfo.packageName = packageName;
    match.activityInfo.name = packageName + ".Main";
    match.activityInfo.exported = true;
    match.activityInfo.nonLocalizedLabel = label;
    match.activityInfo.applicationInfo = new ApplicationInfo();
    match.activityInfo.applicationInfo.packageName = match.activityInfo.packageName;
    match.activityInfo.applicationInfo.nonLocalizedLabel = label;
    match.activityInfo.applicationInfo.flags = ApplicationInfo.FLAG_SYSTEM;
    return match;
  }

  private static ActivityResult ok(Intent data) {
    return new ActivityResult(Activity.RESULT_OK, data);
  }

  private static boolean takesPhoto(Intent request) {
    return MediaStore.ACTION_IMAGE_CAPTURE.equals(request.getAction());
  }

  private static Intent photo(Intent request) throws IOException {
    Uri output = request.getParcelableExtra(MediaStore.EXTRA_OUTPUT);
    if (output == null) {
      return new Intent("inline-data").putExtra("data", SampleImage.thumbnail());
    }
    try (OutputStream file = app().getContentResolver().openOutputStream(output)) {
      file.write(SampleImage.jpeg());
    }
    return new Intent();
  }

  private static Intent permissionResults(Intent request) {
    String[] names = request.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES);
    Arrays.stream(names).forEach(Permissions::ask);
    int[] results = Arrays.stream(names).mapToInt(app()::checkSelfPermission).toArray();
    return new Intent()
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, names)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, results);
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }
}
