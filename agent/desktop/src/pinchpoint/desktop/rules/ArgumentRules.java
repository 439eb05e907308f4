package pinchpoint.desktop.rules;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.media.AudioSystem;
import android.os.PowerManager;
import android.os.Process;
import java.util.Set;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowConnectivityManager;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.TargetSdk;

/** What a phone's services refuse of any app, and their shadows would take. */
public final class ArgumentRules {
  private static final Set<String> PROVIDERS = Set.of("gps", "network", "passive", "fused");
  private static final Set<Integer> MOTION_SENSORS =
      Set.of(Sensor.TYPE_ACCELEROMETER, Sensor.TYPE_GYROSCOPE, Sensor.TYPE_MAGNETIC_FIELD);
  private static final int FASTEST_PERIOD_US = 5000;

  private ArgumentRules() {}

  @Guard(on = "android.os.PowerManager", methods = "newWakeLock")
  public static void makeWakeLock(GuardedCall call) {
    PowerManager.validateWakeLockParameters(call.first(Integer.class), call.first(String.class));
  }

  @Guard(
      on = "android.media.AudioManager",
      methods = "getStreamVolume getStreamMaxVolume setStreamVolume adjustStreamVolume")
  public static void useStream(GuardedCall call) {
    int stream = call.first(Integer.class);
    if (stream < 0 || stream >= AudioSystem.getNumStreamTypes()) {
      throw new IllegalArgumentException("Bad stream type " + stream);
    }
  }

  @Guard(on = "android.accounts.AccountManager", methods = "addAccountExplicitly")
  public static void addAccount(GuardedCall call) {
    Context app = RuntimeEnvironment.getApplication();
    Intent authenticator =
        new Intent(AccountManager.ACTION_AUTHENTICATOR_INTENT).setPackage(app.getPackageName());
    Account account = call.first(Account.class);
    if (account != null
        && app.getPackageManager().queryIntentServices(authenticator, 0).isEmpty()
        && Caller.isApp()) {
      throw new SecurityException(
          "uid " + Process.myUid() + " cannot explicitly add accounts of type: " + account.type);
    }
  }

  /** A callback that was never registered is an error, and such a pending intent is not. */
  @Guard(on = "android.net.ConnectivityManager", methods = "unregisterNetworkCallback")
  public static void stopWatchingNetworks(GuardedCall call) {
    Shadow.<ShadowConnectivityManager>extract(call.arguments()[0])
        .setStrictUnregistration(call.first(PendingIntent.class) == null);
  }

  /** An app that is not debuggable is only slowed down. */
  @Guard(on = "android.hardware.SensorManager", methods = "registerListener")
  public static void listenToSensor(GuardedCall call) {
    Sensor sensor = call.first(Sensor.class);
    int period = call.first(Integer.class);
    boolean isTooFast =
        period == SensorManager.SENSOR_DELAY_FASTEST
            || period > SensorManager.SENSOR_DELAY_NORMAL && period < FASTEST_PERIOD_US;
    int flags = RuntimeEnvironment.getApplication().getApplicationInfo().flags;
    if (sensor != null
        && MOTION_SENSORS.contains(sensor.getType())
        && isTooFast
        && (flags & ApplicationInfo.FLAG_DEBUGGABLE) != 0
        && TargetSdk.hasRulesOf(31)) {
      call.require("HIGH_SAMPLING_RATE_SENSORS");
    }
  }

  static void checkProvider(GuardedCall call) {
    String provider = call.first(String.class);
    if (provider != null && !PROVIDERS.contains(provider) && call.name().startsWith("request")) {
      throw new IllegalArgumentException("provider \"" + provider + "\" does not exist");
    }
  }
}
