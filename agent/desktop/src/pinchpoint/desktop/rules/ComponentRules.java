package pinchpoint.desktop.rules;

import android.content.ComponentName;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageInfo;
import android.graphics.Bitmap;
import android.os.Looper;
import android.os.Parcel;
import android.os.StrictMode;
import java.util.Objects;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowPackageManager;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.ParcelData;
import pinchpoint.desktop.platform.TargetSdk;
import pinchpoint.desktop.services.SystemServer;

/** What the system holds an app's process and components to, where no service of ours is asked. */
public final class ComponentRules {
  // A larger bitmap goes through shared memory, where the parcel may carry a file descriptor.
  private static final int IN_PLACE_BYTES = 16 << 10;

  private ComponentRules() {}

  /** The strict mode that a process starts with, and that the app may relax. Main thread only. */
  public static void startStrictMode() {
    StrictMode.ThreadPolicy.Builder thread = new StrictMode.ThreadPolicy.Builder();
    if (TargetSdk.isAtLeast(11)) {
      thread.detectNetwork().penaltyDeathOnNetwork();
    }
    StrictMode.setThreadPolicy(thread.build());
    StrictMode.VmPolicy.Builder process = new StrictMode.VmPolicy.Builder();
    if (TargetSdk.isAtLeast(24)) {
      process.detectFileUriExposure().penaltyDeathOnFileUriExposure();
    }
    StrictMode.setVmPolicy(process.build());
  }

  @Guard(on = "android.app.ApplicationPackageManager", methods = "setComponentEnabledSetting")
  public static void switchComponent(GuardedCall call) {
    ComponentName name = call.first(ComponentName.class);
    String ours = RuntimeEnvironment.getApplication().getPackageName();
    if (name == null || !name.getPackageName().equals(ours) || !TargetSdk.isAtLeast(16)) {
      return;
    }
    PackageInfo manifest =
        Shadow.<ShadowPackageManager>extract(call.arguments()[0])
            .getInternalMutablePackageInfo(ours);
    if (Stream.<ComponentInfo[]>of(
            manifest.activities, manifest.receivers, manifest.services, manifest.providers)
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .noneMatch(each -> each.name.equals(name.getClassName()))) {
      throw new IllegalArgumentException(
          "Component class " + name.getClassName() + " does not exist in " + ours);
    }
  }

  @Guard(on = "android.app.NotificationManager", methods = "deleteNotificationChannel")
  public static void deleteChannel(GuardedCall call) {
    String channel = call.first(String.class);
    if (ApiLevel.isAtLeast(31) && SystemServer.current().services.showsNotificationOn(channel)) {
      throw new SecurityException(
          "Not allowed to delete channel " + channel + " with a foreground service");
    }
  }

  /** Robolectric would stop running the main looper before Android refused to. */
  @Guard(on = "android.os.Looper", methods = "quit quitSafely")
  public static void quitLooper(GuardedCall call) {
    if (call.first(Looper.class) == Looper.getMainLooper()) {
      throw new IllegalStateException("Main thread not allowed to quit.");
    }
  }

  /** Robolectric writes every bitmap into the parcel, at four bytes a pixel. */
  @Guard(on = "android.graphics.Bitmap", methods = "writeToParcel")
  public static void weighBitmap(GuardedCall call) {
    Bitmap bitmap = call.first(Bitmap.class);
    if (!bitmap.isRecycled()) {
      ParcelData parcel = ParcelData.of(call.first(Parcel.class));
      int onPhone = bitmap.getByteCount();
      boolean isShared = parcel.allowsFiles() && onPhone > IN_PLACE_BYTES;
      parcel.noteSurplus(4L * bitmap.getWidth() * bitmap.getHeight() - (isShared ? 0 : onPhone));
    }
  }
}
