package example.crashes;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.app.ActivityManager;
import android.app.WallpaperManager;
import android.bluetooth.BluetoothAdapter;
import android.content.Intent;
import android.graphics.Bitmap;
import android.hardware.Sensor;
import android.hardware.SensorEventCallback;
import android.hardware.SensorManager;
import android.location.LocationManager;
import android.media.AudioManager;
import android.net.ConnectivityManager;
import android.net.Uri;
import android.net.wifi.WifiManager;
import android.os.PowerManager;
import android.os.Vibrator;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.Settings;
import android.telephony.TelephonyManager;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Calls that need a permission which the manifest does not ask for. */
@SuppressWarnings("deprecation")
final class Permissions extends Subject {
  Permissions(Main app) {
    super(app);
    crash(
        "Null permission",
        "IllegalArgumentException: permission is null",
        "ContextImpl.java checkPermission",
        () -> app.checkCallingOrSelfPermission(null));
    crash(
        "Lock level",
        "IllegalArgumentException: wake lock level",
        "PowerManager.java validateWakeLockParameters",
        () ->
            service(PowerManager.class)
                .newWakeLock(PowerManager.ACQUIRE_CAUSES_WAKEUP, "example:work"));
    crash(
        "Mock location",
        "SecurityException: MOCK_LOCATION",
        "LocationManagerService.java addTestProvider",
        () ->
            service(LocationManager.class)
                .addTestProvider("mock", false, false, false, false, false, false, false, 1, 1));
    crash(
        "Account",
        "SecurityException: cannot explicitly add",
        "AccountManagerService.java addAccountExplicitlyWithVisibility",
        () ->
            AccountManager.get(app)
                .addAccountExplicitly(new Account("me", "org.absent"), null, null));
    crash(
        "Fast sensor",
        "SecurityException: HIGH_SAMPLING_RATE_SENSORS",
        "SystemSensorManager.java enableSensor",
        () -> {
          SensorManager sensors = service(SensorManager.class);
          sensors.registerListener(
              new SensorEventCallback() {},
              sensors.getDefaultSensor(Sensor.TYPE_ACCELEROMETER),
              SensorManager.SENSOR_DELAY_FASTEST);
        });
    crash(
        "Location",
        "SecurityException",
        "LocationPermissions.java enforceLocationPermission",
        () -> service(LocationManager.class).getLastKnownLocation(LocationManager.GPS_PROVIDER));
    crash(
        "Updates",
        "SecurityException",
        "LocationPermissions.java enforceLocationPermission",
        () ->
            service(LocationManager.class)
                .requestLocationUpdates(LocationManager.GPS_PROVIDER, 0, 0, place -> {}));
    crash(
        "Vibrate",
        "SecurityException: VIBRATE",
        "VibratorManagerService.java vibrateInternal",
        () -> service(Vibrator.class).vibrate(50));
    crash(
        "Wake lock",
        "SecurityException: WAKE_LOCK",
        "PowerManagerService.java acquireWakeLock",
        () -> wakeLock().acquire());
    crash(
        "Under-locked",
        "RuntimeException: under-locked",
        "PowerManager.java WakeLock.release",
        () -> wakeLock().release());
    crash(
        "Network state",
        "SecurityException: ACCESS_NETWORK_STATE",
        "ConnectivityManager.java getActiveNetworkInfo",
        () -> service(ConnectivityManager.class).getActiveNetworkInfo());
    crash(
        "No callback",
        "IllegalArgumentException: not registered",
        "ConnectivityManager.java unregisterNetworkCallback",
        () ->
            service(ConnectivityManager.class)
                .unregisterNetworkCallback(new ConnectivityManager.NetworkCallback()));
    crash(
        "Wi-Fi",
        "SecurityException: ACCESS_WIFI_STATE",
        "WifiManager.java getScanResults",
        () -> service(WifiManager.class).getScanResults());
    crash(
        "Bluetooth",
        "SecurityException: BLUETOOTH_CONNECT",
        "BluetoothAdapter.java getBondedDevices",
        () -> BluetoothAdapter.getDefaultAdapter().getBondedDevices());
    crash(
        "IMEI",
        "SecurityException: device identifiers",
        "TelephonyPermissions.java reportAccessDeniedToReadIdentifiers",
        () -> service(TelephonyManager.class).getImei());
    crash(
        "Socket",
        "SocketException",
        "IoBridge.java socket",
        () -> inBackground(() -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close()));
    crash(
        "Call",
        "SecurityException: CALL_PHONE",
        "ActivityTaskSupervisor.java checkStartAnyActivityPermission",
        () -> app.startActivity(new Intent(Intent.ACTION_CALL, Uri.parse("tel:5550100"))));
    crash(
        "Contacts",
        "SecurityException: Permission Denial",
        "ContentProviderHelper.java checkContentProviderPermission",
        () ->
            app.getContentResolver()
                .query(ContactsContract.Contacts.CONTENT_URI, null, null, null, null));
    crash(
        "Calendar",
        "SecurityException: Permission Denial",
        "ContentProviderHelper.java checkContentProviderPermission",
        () ->
            app.getContentResolver()
                .query(CalendarContract.Events.CONTENT_URI, null, null, null, null));
    crash(
        "Write setting",
        "SecurityException: WRITE_SETTINGS",
        "Settings.java isCallingPackageAllowedToPerformAppOpsProtectedOperation",
        () ->
            Settings.System.putInt(app.getContentResolver(), Settings.System.SCREEN_BRIGHTNESS, 9));
    crash(
        "Wallpaper",
        "SecurityException: SET_WALLPAPER",
        "WallpaperManagerService.java setWallpaper",
        () ->
            WallpaperManager.getInstance(app)
                .setBitmap(Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888)));
    crash(
        "Silence",
        "SecurityException: Do Not Disturb",
        "AudioService.java setRingerModeExternal",
        () -> service(AudioManager.class).setRingerMode(AudioManager.RINGER_MODE_SILENT));
    crash(
        "Kill others",
        "SecurityException: KILL_BACKGROUND_PROCESSES",
        "ActivityManagerService.java killBackgroundProcesses",
        () -> service(ActivityManager.class).killBackgroundProcesses("org.absent"));
  }

  private PowerManager.WakeLock wakeLock() {
    return service(PowerManager.class).newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "example:work");
  }
}
