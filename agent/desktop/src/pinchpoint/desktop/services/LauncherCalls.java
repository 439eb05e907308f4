package pinchpoint.desktop.services;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.content.pm.IncrementalStatesInfo;
import android.content.pm.LauncherActivityInfoInternal;
import android.content.pm.LauncherUserInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.os.Parcelable;
import android.os.Process;
import android.os.UserHandle;
import android.os.UserManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;

/** What a launcher may ask about the installed apps. The app under test is not the default one. */
final class LauncherCalls {
  private LauncherCalls() {}

  static Calls calls() {
    Calls.Action refuse =
        call -> {
          throw new SecurityException("Caller can't access shortcut information");
        };
    return new Calls()
        .answer(
            "getLauncherActivities",
            call ->
                Binders.listFor(
                    call,
                    launchers((String) call.before(UserHandle.class)).stream()
                        .map(LauncherCalls::describe)
                        .toList()))
        .answer(
            "resolveLauncherActivityInternal",
            call -> find(call).map(LauncherCalls::describe).orElse(null))
        .answer("resolveActivity", call -> find(call).map(each -> each.activityInfo).orElse(null))
        .answer("isActivityEnabled", call -> find(call).isPresent())
        .answer(
            "isPackageEnabled",
            call -> applicationOf((String) call.before(UserHandle.class)) != null)
        .answer("getApplicationInfo", call -> applicationOf((String) call.before(int.class)))
        .answer("getUserProfiles", call -> new ArrayList<>(List.of(Process.myUserHandle())))
        .answer(
            "getLauncherUserInfo",
            call -> new LauncherUserInfo.Builder(UserManager.USER_TYPE_FULL_SYSTEM, 0).build())
        .accept(
            "startActivityAsUser",
            call ->
                app()
                    .startActivity(
                        Intent.makeMainActivity(call.first(ComponentName.class))
                            .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK)))
        .accept("getShortcuts", refuse)
        .accept("pinShortcuts", refuse)
        .accept("startShortcut", refuse);
  }

  /** Those of every package, for null. */
  static List<ResolveInfo> launchers(String packageName) {
    Intent launch =
        new Intent(Intent.ACTION_MAIN)
            .addCategory(Intent.CATEGORY_LAUNCHER)
            .setPackage(packageName);
    return app().getPackageManager().queryIntentActivities(launch, PackageManager.GET_META_DATA);
  }

  private static Optional<ResolveInfo> find(BinderCall call) {
    ComponentName name = call.first(ComponentName.class);
    return launchers(null).stream()
        .filter(each -> each.activityInfo.getComponentName().equals(name))
        .findFirst();
  }

  private static Parcelable describe(ResolveInfo launcher) {
    return ApiLevel.isAtLeast(31)
        ? Binders.construct(
            LauncherActivityInfoInternal.class,
            launcher.activityInfo,
            Binders.construct(IncrementalStatesInfo.class, 1f),
            Process.myUserHandle())
        : launcher;
  }

  private static ApplicationInfo applicationOf(String packageName) {
    try {
      return app().getPackageManager().getApplicationInfo(packageName, 0);
    } catch (PackageManager.NameNotFoundException absent) {
      return null;
    }
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }
}
