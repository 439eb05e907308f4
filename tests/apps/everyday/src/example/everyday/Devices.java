package example.everyday;

import android.app.Activity;
import android.bluetooth.BluetoothAdapter;
import android.bluetooth.BluetoothManager;
import android.hardware.ConsumerIrManager;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.hardware.camera2.CameraManager;
import android.hardware.display.DisplayManager;
import android.hardware.input.InputManager;
import android.hardware.usb.UsbManager;
import android.location.Geocoder;
import android.location.Location;
import android.location.LocationManager;
import android.net.ConnectivityManager;
import android.net.Network;
import android.net.TrafficStats;
import android.net.wifi.WifiManager;
import android.os.BatteryManager;
import android.os.CombinedVibration;
import android.os.Process;
import android.os.VibrationEffect;
import android.os.Vibrator;
import android.os.VibratorManager;
import android.telecom.TelecomManager;
import android.telephony.CarrierConfigManager;
import android.telephony.PhoneNumberUtils;
import android.telephony.SmsManager;
import android.telephony.TelephonyManager;
import android.view.InputDevice;
import java.util.Arrays;
import java.util.Collections;

/** Radios, sensors and the rest of the hardware. */
@SuppressWarnings("deprecation")
final class Devices extends Subject {
  Devices(Activity activity) {
    super(activity);
  }

  @Override
  void declare() {
    holds(
        "android/os/BatteryManager.java getIntProperty",
        () ->
            the(BatteryManager.class).getIntProperty(BatteryManager.BATTERY_PROPERTY_CAPACITY) > 0);
    holds(
        "android/bluetooth/BluetoothManager.java getAdapter",
        () -> the(BluetoothManager.class).getAdapter().getState() >= BluetoothAdapter.STATE_OFF);
    holds(
        "android/hardware/camera2/CameraManager.java getCameraIdList",
        () -> the(CameraManager.class).getCameraIdList()[0].length() > 0);
    gives(
        "android/hardware/ConsumerIrManager.java hasIrEmitter",
        false,
        () -> the(ConsumerIrManager.class).hasIrEmitter());
    gives(
        "android/hardware/display/DisplayManager.java getDisplays",
        1,
        () -> the(DisplayManager.class).getDisplays().length);
    holds(
        "android/hardware/input/InputManager.java getInputDeviceIds",
        () ->
            Arrays.stream(the(InputManager.class).getInputDeviceIds())
                .anyMatch(
                    id ->
                        InputDevice.getDevice(id).supportsSource(InputDevice.SOURCE_TOUCHSCREEN)));
    holds(
        "android/hardware/SensorManager.java getDefaultSensor",
        () -> {
          Sensor sensor = the(SensorManager.class).getDefaultSensor(Sensor.TYPE_ACCELEROMETER);
          return !sensor.getName().isEmpty() && sensor.getMaximumRange() > 9;
        });
    holds(
        "android/hardware/usb/UsbManager.java getDeviceList",
        () -> the(UsbManager.class).getDeviceList().isEmpty());
    holds("android/os/SystemVibrator.java hasVibrator", () -> the(Vibrator.class).hasVibrator());
    call(
        "android/os/VibratorManager.java vibrate",
        () ->
            the(VibratorManager.class)
                .vibrate(CombinedVibration.createParallel(VibrationEffect.createOneShot(20, 100))));
    location();
    networks();
    telephony();
  }

  private void location() {
    holds(
        "android/location/LocationManager.java getAllProviders",
        () ->
            the(LocationManager.class)
                .getAllProviders()
                .containsAll(Arrays.asList("gps", "passive")));
    holds(
        "android/location/LocationManager.java getProviderProperties",
        () -> the(LocationManager.class).getProviderProperties("gps").hasSatelliteRequirement());
    holds(
        "android/location/LocationManager.java getBestProvider",
        () ->
            the(LocationManager.class).getBestProvider(new android.location.Criteria(), true)
                != null);
    holds("android/location/Geocoder.java isPresent", Geocoder::isPresent);
    gives(
        "android/location/Location.java distanceBetween",
        111,
        () -> {
          float[] metres = new float[1];
          Location.distanceBetween(0, 0, 0, 1, metres);
          return (int) metres[0] / 1000;
        });
  }

  private void networks() {
    gives(
        "android/net/ConnectivityManager.java getRestrictBackgroundStatus",
        ConnectivityManager.RESTRICT_BACKGROUND_STATUS_DISABLED,
        () -> the(ConnectivityManager.class).getRestrictBackgroundStatus());
    holds(
        "android/net/ConnectivityManager.java getLinkProperties",
        () -> {
          Network active = the(ConnectivityManager.class).getActiveNetwork();
          return active == null
              || the(ConnectivityManager.class).getLinkProperties(active).getInterfaceName()
                  != null;
        });
    holds(
        "android/net/wifi/WifiManager.java getConnectionInfo",
        () -> the(WifiManager.class).getConnectionInfo().getSSID() != null);
    holds(
        "android/net/wifi/WifiManager.java getDhcpInfo",
        () -> the(WifiManager.class).getDhcpInfo() != null);
    holds(
        "android/net/TrafficStats.java getUidRxBytes",
        () -> TrafficStats.getUidRxBytes(Process.myUid()) >= TrafficStats.UNSUPPORTED);
  }

  private void telephony() {
    holds(
        "android/telephony/TelephonyManager.java getNetworkCountryIso",
        () -> the(TelephonyManager.class).getNetworkCountryIso().length() <= 2);
    holds(
        "android/telephony/TelephonyManager.java getNetworkOperatorName",
        () -> the(TelephonyManager.class).getNetworkOperatorName() != null);
    holds(
        "android/telephony/CarrierConfigManager.java getConfig",
        () -> the(CarrierConfigManager.class).getConfig() != null);
    holds(
        "android/telecom/TelecomManager.java getDefaultDialerPackage",
        () -> the(TelecomManager.class).getDefaultDialerPackage() != null);
    gives(
        "android/telephony/SmsManager.java divideMessage",
        Collections.singletonList("Hello"),
        () -> the(SmsManager.class).divideMessage("Hello"));
    gives(
        "android/telephony/PhoneNumberUtils.java formatNumberToE164",
        "+12025550143",
        () -> PhoneNumberUtils.formatNumberToE164("(202) 555-0143", "US"));
  }
}
