package pinchpoint.desktop.shadows;

import android.app.ApplicationPackageManager;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowApplicationPackageManager;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.PlayServices;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.phone.Certificates;
import pinchpoint.desktop.phone.OtherApps;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.providers.FontProvider;

/** Adds the app's certificates and the stand-ins for other apps. */
@Implements(value = ApplicationPackageManager.class, isInAndroidSdk = false)
public class PackageManagerShadow extends ShadowApplicationPackageManager {
  private interface LookUp<T> {
    T run() throws PackageManager.NameNotFoundException;
  }

  private static final Pattern STOCK_PACKAGE =
      Pattern.compile(
          "android|com\\.(google\\.)?android\\.(settings|systemui|phone|webview|chrome|documentsui"
              + "|packageinstaller|permissioncontroller|providers\\.\\w+)");

  /** Robolectric copies the whole package through a Parcel for each label that is loaded. */
  @Override
  @Implementation
  protected ApplicationInfo getApplicationInfo(String packageName, int flags)
      throws PackageManager.NameNotFoundException {
    PackageInfo installed = getInternalMutablePackageInfo(packageName);
    if (installed == null || installed.applicationInfo == null) {
      return lookUp(packageName, () -> super.getApplicationInfo(packageName, flags));
    }
    return new ApplicationInfo(installed.applicationInfo);
  }

  @Override
  @Implementation
  protected PackageInfo getPackageInfo(String packageName, int flags)
      throws PackageManager.NameNotFoundException {
    return Certificates.addIfAsked(
        lookUp(packageName, () -> super.getPackageInfo(packageName, flags)), flags);
  }

  @Override
  @Implementation(minSdk = 33)
  protected PackageInfo getPackageInfo(
      String packageName,
      @ClassName("android.content.pm.PackageManager$PackageInfoFlags") Object flags)
      throws PackageManager.NameNotFoundException {
    return Certificates.addIfAsked(
        lookUp(packageName, () -> super.getPackageInfo(packageName, flags)),
        ((PackageManager.PackageInfoFlags) flags).getValue());
  }

  /** Robolectric does not tell PackageManager of a permission that was revoked. */
  @Override
  @Implementation
  protected int checkPermission(String permission, String packageName) {
    // Android asks while it is being set up too, before there is an app.
    Context app = AppClassLoader.current() == null ? null : RuntimeEnvironment.getApplication();
    return app != null && app.getPackageName().equals(packageName)
        ? app.checkSelfPermission(permission)
        : super.checkPermission(permission, packageName);
  }

  @Override
  @Implementation
  protected ProviderInfo resolveContentProvider(String authority, int flags) {
    ProviderInfo known = super.resolveContentProvider(authority, flags);
    boolean added =
        known == null
            && authority != null
            && FontProvider.installFor(RuntimeEnvironment.getApplication(), authority);
    return added ? super.resolveContentProvider(authority, flags) : known;
  }

  @Override
  @Implementation
  protected List<ResolveInfo> queryIntentActivities(Intent intent, int flags) {
    List<ResolveInfo> matches = new ArrayList<>(super.queryIntentActivities(intent, flags));
    if (intent.getComponent() == null) {
      matches.addAll(OtherApps.resolve(intent));
    }
    if (matches.isEmpty() && PlayServices.isPackage(intent.getPackage())) {
      Marks.nothing(Rule.PLAY_SERVICES.at(intent.getPackage()));
    }
    return matches;
  }

  /** A package that phones come with is missing here alone. Any other may be missing there too. */
  private static <T> T lookUp(String name, LookUp<T> lookUp)
      throws PackageManager.NameNotFoundException {
    try {
      return lookUp.run();
    } catch (PackageManager.NameNotFoundException missing) {
      if (PlayServices.isPackage(name)) {
        throw Marks.thrown(missing, Rule.PLAY_SERVICES.at(name));
      }
      boolean isStock = STOCK_PACKAGE.matcher(String.valueOf(name)).matches();
      throw isStock ? Marks.thrown(missing, Rule.MISSING_FRAMEWORK.at(name)) : missing;
    }
  }
}
