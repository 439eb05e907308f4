package example.everyday;

import android.Manifest;
import android.app.Activity;
import android.content.ComponentName;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.content.pm.verify.domain.DomainVerificationManager;
import android.os.Process;
import android.provider.MediaStore;
import java.io.File;

/** The package manager, and the app's own contexts. */
@SuppressWarnings("deprecation")
final class Packages extends Subject {
  Packages(Activity activity) {
    super(activity);
  }

  private static final String SOURCE = "android/app/ApplicationPackageManager.java ";

  @Override
  void declare() {
    PackageManager packages = getPackageManager();
    holds(
        SOURCE + "getInstalledApplications",
        () ->
            packages.getInstalledApplications(0).stream()
                .anyMatch(each -> (each.flags & ApplicationInfo.FLAG_SYSTEM) != 0));
    gives(
        SOURCE + "getLaunchIntentForPackage",
        activity.getComponentName(),
        () -> packages.getLaunchIntentForPackage(getPackageName()).getComponent());
    gives(
        SOURCE + "getPackagesForUid",
        getPackageName(),
        () -> packages.getPackagesForUid(Process.myUid())[0]);
    gives(
        SOURCE + "getPermissionInfo",
        PermissionInfo.PROTECTION_DANGEROUS,
        () -> packages.getPermissionInfo(Manifest.permission.CAMERA, 0).getProtection());
    gives(
        SOURCE + "setComponentEnabledSetting",
        PackageManager.COMPONENT_ENABLED_STATE_DISABLED,
        () -> {
          ComponentName name = new ComponentName(this, Work.Authenticator.class);
          packages.setComponentEnabledSetting(
              name, PackageManager.COMPONENT_ENABLED_STATE_DISABLED, PackageManager.DONT_KILL_APP);
          return packages.getComponentEnabledSetting(name);
        });
    holds(
        SOURCE + "getSystemSharedLibraryNames",
        () -> packages.getSystemSharedLibraryNames().length > 0);
    gives(
        SOURCE + "getResourcesForApplication",
        "OK",
        () -> packages.getResourcesForApplication("android").getString(android.R.string.ok));
    holds(
        SOURCE + "resolveContentProvider",
        () -> packages.resolveContentProvider(MediaStore.AUTHORITY, 0).exported);
    holds(
        SOURCE + "getUserBadgedIcon",
        () ->
            packages
                    .getUserBadgedIcon(packages.getDefaultActivityIcon(), Process.myUserHandle())
                    .getIntrinsicWidth()
                > 0);
    gives(
        SOURCE + "checkSignatures",
        PackageManager.SIGNATURE_MATCH,
        () -> packages.checkSignatures(getPackageName(), getPackageName()));
    holds(
        "android/content/pm/PackageInstaller.java getAllSessions",
        () -> packages.getPackageInstaller().getAllSessions().isEmpty());
    gives(
        "android/content/pm/verify/domain/DomainVerificationManager.java"
            + " getDomainVerificationUserState",
        getPackageName(),
        () ->
            the(DomainVerificationManager.class)
                .getDomainVerificationUserState(getPackageName())
                .getPackageName());
    gives(
        "android/app/ContextImpl.java createPackageContext",
        "Everyday",
        () -> createPackageContext(getPackageName(), 0).getString(R.string.name));
    holds(
        "android/app/ContextImpl.java createDeviceProtectedStorageContext",
        () -> {
          File files = createDeviceProtectedStorageContext().getFilesDir();
          return files.isDirectory() && !files.equals(getFilesDir());
        });
    holds(
        "android/app/ContextImpl.java getExternalCacheDirs",
        () -> getExternalCacheDirs()[0].isDirectory());
  }
}
