package pinchpoint.desktop.services;

import android.content.ComponentName;
import android.content.pm.ActivityInfo;
import android.content.pm.IPackageManager;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;

/** Answers the package service's calls that bypass Robolectric's PackageManager. */
public final class PackageCalls {
  private PackageCalls() {}

  public static Calls calls(IPackageManager robolectric) {
    BinderCall.Answer passOn = call -> call.on(robolectric);
    return new Calls()
        .answer("getApplicationInfo", passOn)
        .answer("getPackageInstaller", passOn)
        .answer("getServiceInfo", passOn)
        .answer("hasSystemFeature", passOn)
        .answer("getActivityInfo", call -> activityInfo(call.first(ComponentName.class)))
        .answer("getPackageInfo", call -> packageInfo(call.first(String.class)))
        .answer("getPermissionControllerPackageName", call -> "com.android.permissioncontroller");
  }

  private static ActivityInfo activityInfo(ComponentName name) {
    try {
      return packages().getActivityInfo(name, PackageManager.GET_META_DATA);
    } catch (PackageManager.NameNotFoundException absent) {
      return null;
    }
  }

  private static PackageInfo packageInfo(String name) {
    try {
      return packages().getPackageInfo(name, 0);
    } catch (PackageManager.NameNotFoundException absent) {
      return null;
    }
  }

  private static PackageManager packages() {
    return RuntimeEnvironment.getApplication().getPackageManager();
  }
}
