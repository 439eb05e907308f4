package pinchpoint.desktop.services;

import android.content.ComponentName;
import android.content.pm.IPackageManager;
import android.content.pm.PackageManager;
import java.util.Set;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.BinderCall;

/** Answers the package service's calls that bypass Robolectric's PackageManager. */
public final class PackageCalls {
  private static final Set<String> KNOWN_TO_ROBOLECTRIC =
      Set.of("getApplicationInfo", "getPackageInstaller", "hasSystemFeature", "getServiceInfo");

  private PackageCalls() {}

  public static IPackageManager around(IPackageManager robolectric) {
    return BinderCall.serve(
        IPackageManager.class,
        call -> KNOWN_TO_ROBOLECTRIC.contains(call.name()) ? call.on(robolectric) : answer(call));
  }

  private static Object answer(BinderCall call) {
    try {
      return switch (call.name()) {
        case "getActivityInfo" ->
            packages()
                .getActivityInfo(call.first(ComponentName.class), PackageManager.GET_META_DATA);
        case "getPackageInfo" -> packages().getPackageInfo(call.first(String.class), 0);
        case "getPermissionControllerPackageName" -> "com.android.permissioncontroller";
        default -> null;
      };
    } catch (PackageManager.NameNotFoundException absent) {
      return null;
    }
  }

  private static PackageManager packages() {
    return RuntimeEnvironment.getApplication().getPackageManager();
  }
}
