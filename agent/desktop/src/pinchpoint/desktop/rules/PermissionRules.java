package pinchpoint.desktop.rules;

import android.location.LocationManager;
import android.media.AudioManager;
import android.os.Process;
import android.telephony.PhoneStateListener;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.TargetSdk;

/** The calls that a phone's services refuse to an app without the permission. */
@SuppressWarnings("deprecation") // Apps still listen to the phone's state in the first way.
public final class PermissionRules {
  private static final String LOCATION = "android.location.LocationManager";
  private static final String CONNECTIVITY = "android.net.ConnectivityManager";
  private static final String WIFI = "android.net.wifi.WifiManager";
  private static final String BLUETOOTH = "android.bluetooth.BluetoothAdapter";
  private static final String TELEPHONY = "android.telephony.TelephonyManager";
  private static final String RESOLVER = "android.content.ContentResolver";

  private PermissionRules() {}

  @Guard(on = "android.app.ContextImpl", methods = "checkPermission checkCallingOrSelfPermission")
  public static void noteAnswer(GuardedCall call) {
    String permission = call.first(String.class);
    if (permission == null) {
      throw new IllegalArgumentException("permission is null");
    }
    Permissions.noteChecked(permission);
  }

  /** The fine permission brings the coarse one with it. */
  @Guard(
      on = LOCATION,
      methods =
          "getLastKnownLocation getCurrentLocation requestLocationUpdates" + " requestSingleUpdate")
  public static void locate(GuardedCall call) {
    boolean bySatellite = LocationManager.GPS_PROVIDER.equals(call.first(String.class));
    call.require(
        bySatellite && !ApiLevel.isAtLeast(30) ? "ACCESS_FINE_LOCATION" : "ACCESS_COARSE_LOCATION");
    ArgumentRules.checkProvider(call);
  }

  @Guard(
      on = LOCATION,
      methods =
          "addProximityAlert addGpsStatusListener addNmeaListener"
              + " registerGnssStatusCallback registerGnssMeasurementsCallback")
  public static void locateFinely(GuardedCall call) {
    call.require("ACCESS_FINE_LOCATION");
  }

  @Guard(
      on = {"android.os.SystemVibrator", "android.os.SystemVibratorManager"},
      methods = "vibrate cancel")
  public static void vibrate(GuardedCall call) {
    call.require("VIBRATE");
  }

  @Guard(
      on = {"android.os.PowerManager$WakeLock", "android.net.wifi.WifiManager$WifiLock"},
      methods = "acquire")
  public static void stayAwake(GuardedCall call) {
    call.require("WAKE_LOCK");
  }

  @Guard(
      on = CONNECTIVITY,
      methods =
          "getActiveNetwork getActiveNetworkInfo getAllNetworks getAllNetworkInfo"
              + " getNetworkInfo getNetworkCapabilities getLinkProperties isActiveNetworkMetered"
              + " registerNetworkCallback registerDefaultNetworkCallback")
  public static void readNetworks(GuardedCall call) {
    call.require("ACCESS_NETWORK_STATE");
  }

  @Guard(on = CONNECTIVITY, methods = "requestNetwork")
  public static void changeNetworks(GuardedCall call) {
    call.require("CHANGE_NETWORK_STATE", "WRITE_SETTINGS");
  }

  @Guard(
      on = WIFI,
      methods =
          "getConnectionInfo getScanResults getWifiState isWifiEnabled"
              + " getConfiguredNetworks getDhcpInfo")
  public static void readWifi(GuardedCall call) {
    call.require("ACCESS_WIFI_STATE");
  }

  @Guard(
      on = WIFI,
      methods =
          "setWifiEnabled startScan addNetwork removeNetwork enableNetwork disableNetwork"
              + " disconnect reconnect")
  public static void changeWifi(GuardedCall call) {
    call.require("CHANGE_WIFI_STATE");
  }

  @Guard(on = "android.net.wifi.WifiManager$MulticastLock", methods = "acquire")
  public static void multicast(GuardedCall call) {
    call.require("CHANGE_WIFI_MULTICAST_STATE");
  }

  @Guard(on = "android.app.DownloadManager", methods = "enqueue")
  public static void download(GuardedCall call) {
    call.require("INTERNET");
  }

  @Guard(
      on = BLUETOOTH,
      methods =
          "getBondedDevices getName listenUsingRfcommWithServiceRecord"
              + " listenUsingInsecureRfcommWithServiceRecord")
  public static void useBluetooth(GuardedCall call) {
    call.require(ApiLevel.isAtLeast(31) ? "BLUETOOTH_CONNECT" : "BLUETOOTH");
  }

  @Guard(on = BLUETOOTH, methods = "enable disable setName")
  public static void switchBluetooth(GuardedCall call) {
    call.require(ApiLevel.isAtLeast(31) ? "BLUETOOTH_CONNECT" : "BLUETOOTH_ADMIN");
  }

  @Guard(
      on = {BLUETOOTH, "android.bluetooth.le.BluetoothLeScanner"},
      methods = "startDiscovery cancelDiscovery startLeScan startScan")
  public static void scanBluetooth(GuardedCall call) {
    call.require(ApiLevel.isAtLeast(31) ? "BLUETOOTH_SCAN" : "BLUETOOTH_ADMIN");
  }

  @Guard(on = "android.nfc.NfcAdapter", methods = "enableForegroundDispatch")
  public static void useNfc(GuardedCall call) {
    call.require("NFC");
  }

  @Guard(
      on = {TELEPHONY, "android.os.Build"},
      methods = "getDeviceId getImei getMeid getSubscriberId getSimSerialNumber getSerial")
  public static void identify(GuardedCall call) {
    if (TargetSdk.hasRulesOf(29) && Caller.isApp()) {
      throw new SecurityException(
          call.name()
              + ": The uid "
              + Process.myUid()
              + " does not meet the requirements to access device identifiers.");
    }
    call.require("READ_PHONE_STATE");
  }

  @Guard(on = TELEPHONY, methods = "getLine1Number")
  public static void readNumber(GuardedCall call) {
    if (TargetSdk.hasRulesOf(30) || !Permissions.holds("READ_PHONE_STATE")) {
      call.require("READ_PHONE_NUMBERS", "READ_SMS");
    }
  }

  @Guard(on = TELEPHONY, methods = "getNetworkType getDataNetworkType getVoiceNetworkType")
  public static void readNetworkType(GuardedCall call) {
    if (TargetSdk.hasRulesOf(30)) {
      call.require("READ_PHONE_STATE", "READ_BASIC_PHONE_STATE");
    }
  }

  @Guard(on = TELEPHONY, methods = "getCallState listen")
  public static void readCallState(GuardedCall call) {
    Integer events = call.first(Integer.class);
    boolean aboutCalls = events == null || (events & PhoneStateListener.LISTEN_CALL_STATE) != 0;
    if (aboutCalls && TargetSdk.hasRulesOf(31)) {
      call.require("READ_PHONE_STATE");
    }
  }

  @Guard(on = TELEPHONY, methods = "getAllCellInfo getCellLocation")
  public static void readCells(GuardedCall call) {
    call.require("ACCESS_COARSE_LOCATION");
  }

  @Guard(
      on = "android.telephony.SmsManager",
      methods = "sendTextMessage sendMultipartTextMessage sendDataMessage")
  public static void sendText(GuardedCall call) {
    call.require("SEND_SMS");
  }

  @Guard(on = "android.telecom.TelecomManager", methods = "placeCall")
  public static void placeCall(GuardedCall call) {
    call.require("CALL_PHONE", "MANAGE_OWN_CALLS");
  }

  @Guard(on = "android.hardware.camera2.CameraManager", methods = "openCamera")
  public static void openCamera(GuardedCall call) {
    call.require("CAMERA");
  }

  @Guard(
      on = {
        "android.hardware.fingerprint.FingerprintManager",
        "android.hardware.biometrics.BiometricManager",
        "android.hardware.biometrics.BiometricPrompt"
      },
      methods = "authenticate canAuthenticate")
  public static void authenticate(GuardedCall call) {
    call.require("USE_BIOMETRIC", "USE_FINGERPRINT");
  }

  @Guard(on = "android.app.WallpaperManager", methods = "setBitmap setStream setResource clear")
  public static void setWallpaper(GuardedCall call) {
    call.require("SET_WALLPAPER");
  }

  @Guard(
      on = "android.app.KeyguardManager$KeyguardLock",
      methods = "disableKeyguard reenableKeyguard")
  public static void unlock(GuardedCall call) {
    call.require("DISABLE_KEYGUARD");
  }

  @Guard(on = "android.app.ActivityManager", methods = "killBackgroundProcesses")
  public static void killOthers(GuardedCall call) {
    call.require("KILL_BACKGROUND_PROCESSES");
  }

  @Guard(on = "android.app.ActivityManager", methods = "moveTaskToFront")
  public static void reorderTasks(GuardedCall call) {
    call.require("REORDER_TASKS");
  }

  @Guard(on = LOCATION, methods = "addTestProvider setTestProviderLocation setTestProviderEnabled")
  public static void mockLocation(GuardedCall call) {
    call.require("ACCESS_MOCK_LOCATION");
  }

  @Guard(on = "android.os.PowerManager", methods = "reboot")
  public static void reboot(GuardedCall call) {
    call.require("REBOOT");
  }

  @Guard(on = "android.app.ApplicationPackageManager", methods = "canRequestPackageInstalls")
  public static void askToInstall(GuardedCall call) {
    if (TargetSdk.isAtLeast(26)) {
      call.require("REQUEST_INSTALL_PACKAGES");
    }
  }

  @Guard(on = "android.media.AudioManager", methods = "setRingerMode")
  public static void silence(GuardedCall call) {
    if (call.first(Integer.class) == AudioManager.RINGER_MODE_SILENT
        && TargetSdk.isAtLeast(24)
        && Permissions.refuses("ACCESS_NOTIFICATION_POLICY")) {
      throw new SecurityException("Not allowed to change Do Not Disturb state");
    }
  }

  @Guard(
      on = "android.app.NotificationManager",
      methods = "setInterruptionFilter setNotificationPolicy")
  public static void doNotDisturb(GuardedCall call) {
    call.require("ACCESS_NOTIFICATION_POLICY");
  }

  @Guard(
      on = RESOLVER,
      methods = "getSyncAutomatically getMasterSyncAutomatically getIsSyncable getPeriodicSyncs")
  public static void readSync(GuardedCall call) {
    call.require("READ_SYNC_SETTINGS");
  }

  @Guard(
      on = RESOLVER,
      methods =
          "setSyncAutomatically setMasterSyncAutomatically setIsSyncable addPeriodicSync"
              + " removePeriodicSync")
  public static void changeSync(GuardedCall call) {
    call.require("WRITE_SYNC_SETTINGS");
  }

  @Guard(on = RESOLVER, methods = "isSyncActive isSyncPending getCurrentSyncs")
  public static void watchSync(GuardedCall call) {
    call.require("READ_SYNC_STATS");
  }
}
