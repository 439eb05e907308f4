package pinchpoint.desktop.shadows;

import android.app.ApplicationPackageManager;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.res.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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
import pinchpoint.desktop.phone.StockPackages;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.providers.FontProvider;
import pinchpoint.desktop.providers.Providers;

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
      PackageInfo stock = StockPackages.find(packageName);
      return stock != null
          ? stock.applicationInfo
          : lookUp(packageName, () -> super.getApplicationInfo(packageName, flags));
    }
    return new ApplicationInfo(installed.applicationInfo);
  }

  @Override
  @Implementation
  protected PackageInfo getPackageInfo(String packageName, int flags)
      throws PackageManager.NameNotFoundException {
    return Certificates.addIfAsked(
        stockOr(packageName, () -> super.getPackageInfo(packageName, flags)), flags);
  }

  @Override
  @Implementation(minSdk = 33)
  protected PackageInfo getPackageInfo(
      String packageName,
      @ClassName("android.content.pm.PackageManager$PackageInfoFlags") Object flags)
      throws PackageManager.NameNotFoundException {
    return Certificates.addIfAsked(
        stockOr(packageName, () -> super.getPackageInfo(packageName, flags)),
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
    ProviderInfo stock = Providers.stockInfo(authority);
    ProviderInfo known = stock != null ? stock : super.resolveContentProvider(authority, flags);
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

  @Override
  @Implementation
  public List<PackageInfo> getInstalledPackages(int flags) {
    return withStock(super.getInstalledPackages(flags), each -> each);
  }

  @Override
  @Implementation(minSdk = 33)
  protected List<PackageInfo> getInstalledPackages(
      @ClassName("android.content.pm.PackageManager$PackageInfoFlags") Object flags) {
    return withStock(super.getInstalledPackages(flags), each -> each);
  }

  @Override
  @Implementation
  protected List<ApplicationInfo> getInstalledApplications(int flags) {
    return withStock(super.getInstalledApplications(flags), each -> each.applicationInfo);
  }

  @Override
  @Implementation(minSdk = 33)
  protected List<ApplicationInfo> getInstalledApplications(
      @ClassName("android.content.pm.PackageManager$ApplicationInfoFlags") Object flags) {
    return withStock(super.getInstalledApplications(flags), each -> each.applicationInfo);
  }

  /** The stock packages have no resources but Android's. */
  @Override
  @Implementation
  protected Resources getResourcesForApplication(String name)
      throws PackageManager.NameNotFoundException {
    return StockPackages.find(name) != null
        ? Resources.getSystem()
        : super.getResourcesForApplication(name);
  }

  @Override
  @Implementation
  protected Resources getResourcesForApplication(ApplicationInfo app)
      throws PackageManager.NameNotFoundException {
    return StockPackages.find(app.packageName) != null
        ? Resources.getSystem()
        : super.getResourcesForApplication(app);
  }

  @Override
  @Implementation
  protected PermissionInfo getPermissionInfo(String name, int flags)
      throws PackageManager.NameNotFoundException {
    PermissionInfo androids = StockPackages.permission(name);
    return androids != null ? androids : super.getPermissionInfo(name, flags);
  }

  @Override
  @Implementation
  protected String[] getSystemSharedLibraryNames() {
    return new String[] {"android.test.base", "org.apache.http.legacy"};
  }

  @Override
  @Implementation
  protected int checkSignatures(String one, String other) {
    try {
      getApplicationInfo(one, 0);
      getApplicationInfo(other, 0);
      return one.equals(other) ? PackageManager.SIGNATURE_MATCH : PackageManager.SIGNATURE_NO_MATCH;
    } catch (PackageManager.NameNotFoundException absent) {
      return PackageManager.SIGNATURE_UNKNOWN_PACKAGE;
    }
  }

  private static <T> List<T> withStock(List<T> installed, Function<PackageInfo, T> part) {
    List<T> all = new ArrayList<>(installed);
    StockPackages.all().forEach(each -> all.add(part.apply(each)));
    return all;
  }

  private static PackageInfo stockOr(String name, LookUp<PackageInfo> lookUp)
      throws PackageManager.NameNotFoundException {
    PackageInfo stock = StockPackages.find(name);
    return stock != null ? stock : lookUp(name, lookUp);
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
