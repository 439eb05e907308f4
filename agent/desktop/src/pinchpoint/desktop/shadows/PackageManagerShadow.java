package pinchpoint.desktop.shadows;

import android.app.ApplicationPackageManager;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowApplicationPackageManager;

/** Robolectric copies the whole package through a Parcel for each label that is loaded. */
@Implements(value = ApplicationPackageManager.class, isInAndroidSdk = false)
public class PackageManagerShadow extends ShadowApplicationPackageManager {
  @Override
  @Implementation
  protected ApplicationInfo getApplicationInfo(String packageName, int flags)
      throws PackageManager.NameNotFoundException {
    PackageInfo installed = getInternalMutablePackageInfo(packageName);
    if (installed == null || installed.applicationInfo == null) {
      return super.getApplicationInfo(packageName, flags);
    }
    return new ApplicationInfo(installed.applicationInfo);
  }
}
