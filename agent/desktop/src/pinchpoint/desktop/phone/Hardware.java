package pinchpoint.desktop.phone;

import android.content.Context;
import android.content.pm.FeatureInfo;
import android.content.pm.PackageManager;
import android.hardware.Camera;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.os.BatteryManager;
import android.system.OsConstants;
import android.view.Display;
import java.util.List;
import java.util.Map;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowBatteryManager;
import org.robolectric.shadows.ShadowCamera;
import org.robolectric.shadows.ShadowDisplay;
import org.robolectric.shadows.ShadowDisplayManager;
import org.robolectric.shadows.ShadowMediaPlayer;
import org.robolectric.shadows.ShadowOs;
import org.robolectric.shadows.ShadowPackageManager;
import org.robolectric.shadows.ShadowSensor;
import org.robolectric.shadows.ShadowSensorManager;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.ApiLevel;

/** What apps take for granted in a phone, and Robolectric leaves for each test to set up. */
@SuppressWarnings("deprecation") // Apps still use the first camera API and the orientation sensor.
public final class Hardware {
  private static final int MEDIA_DURATION_MS = 30_000;
  private static final List<String> FEATURES =
      List.of(
          PackageManager.FEATURE_APP_WIDGETS,
          PackageManager.FEATURE_AUDIO_OUTPUT,
          PackageManager.FEATURE_BLUETOOTH,
          PackageManager.FEATURE_FAKETOUCH,
          PackageManager.FEATURE_HOME_SCREEN,
          PackageManager.FEATURE_INPUT_METHODS,
          PackageManager.FEATURE_LIVE_WALLPAPER,
          PackageManager.FEATURE_MICROPHONE,
          PackageManager.FEATURE_MIDI,
          PackageManager.FEATURE_PRINTING,
          PackageManager.FEATURE_SENSOR_COMPASS,
          PackageManager.FEATURE_SENSOR_GYROSCOPE,
          PackageManager.FEATURE_SENSOR_LIGHT,
          PackageManager.FEATURE_SENSOR_PROXIMITY,
          PackageManager.FEATURE_LOCATION_GPS,
          PackageManager.FEATURE_CAMERA,
          PackageManager.FEATURE_CAMERA_ANY,
          PackageManager.FEATURE_LOCATION,
          PackageManager.FEATURE_PICTURE_IN_PICTURE,
          PackageManager.FEATURE_SCREEN_LANDSCAPE,
          PackageManager.FEATURE_SCREEN_PORTRAIT,
          PackageManager.FEATURE_SENSOR_ACCELEROMETER,
          PackageManager.FEATURE_TOUCHSCREEN,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH_DISTINCT,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH_JAZZHAND,
          PackageManager.FEATURE_WEBVIEW,
          PackageManager.FEATURE_WIFI);
  private static final List<Integer> SENSORS =
      List.of(
          Sensor.TYPE_ACCELEROMETER,
          Sensor.TYPE_GRAVITY,
          Sensor.TYPE_GYROSCOPE,
          Sensor.TYPE_LIGHT,
          Sensor.TYPE_LINEAR_ACCELERATION,
          Sensor.TYPE_MAGNETIC_FIELD,
          Sensor.TYPE_ORIENTATION,
          Sensor.TYPE_PROXIMITY,
          Sensor.TYPE_ROTATION_VECTOR);

  private Hardware() {}

  public static void install(Context app) {
    Shadow.<ShadowBatteryManager>extract(app.getSystemService(BatteryManager.class))
        .setIntProperty(BatteryManager.BATTERY_PROPERTY_CAPACITY, 100);
    // From this level, apps get a list of their own, which Robolectric leaves empty.
    if (ApiLevel.isAtLeast(35)) {
      ShadowDisplayManager.setSupportedModes(
          Display.DEFAULT_DISPLAY, ShadowDisplay.getDefaultDisplay().getMode());
    }
    ShadowPackageManager packages = Shadow.extract(app.getPackageManager());
    for (String name : FEATURES) {
      FeatureInfo feature = new FeatureInfo();
      feature.name = name;
      packages.addSystemAvailableFeature(feature);
      packages.setSystemFeature(name, true);
    }
    ShadowSensorManager sensors = Shadow.extract(app.getSystemService(SensorManager.class));
    SENSORS.forEach(type -> sensors.addSensor(sensorOf(type)));
    ShadowOs.setSysconfValue(OsConstants._SC_PAGESIZE, 4096);
    ShadowOs.setSysconfValue(OsConstants._SC_CLK_TCK, 100);
    ShadowCamera.addCameraInfo(0, new Camera.CameraInfo());
    ShadowMediaPlayer.setMediaInfoProvider(
        source -> new ShadowMediaPlayer.MediaInfo(MEDIA_DURATION_MS, /* preparationDelay= */ 0));
  }

  private static Sensor sensorOf(int type) {
    Sensor sensor = ShadowSensor.newInstance(type);
    Map.of(
            "mName",
            "Sensor " + type,
            "mVendor",
            "Pinchpoint",
            "mVersion",
            1,
            "mMaxRange",
            type == Sensor.TYPE_PROXIMITY ? 5f : 78f,
            "mResolution",
            0.01f,
            "mMinDelay",
            10_000)
        .forEach((field, value) -> ReflectionHelpers.setField(sensor, field, value));
    return sensor;
  }
}
