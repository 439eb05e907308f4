package pinchpoint.desktop.phone;

import android.content.Context;
import android.content.pm.PackageManager;
import android.hardware.Camera;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.provider.Settings;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowBuild;
import org.robolectric.shadows.ShadowCamera;
import org.robolectric.shadows.ShadowMediaPlayer;
import org.robolectric.shadows.ShadowPackageManager;
import org.robolectric.shadows.ShadowSensor;
import org.robolectric.shadows.ShadowSensorManager;

/** What apps take for granted in a phone, and Robolectric leaves for each test to set up. */
@SuppressWarnings("deprecation") // Apps still use the first camera API and the orientation sensor.
public final class Hardware {
  private static final int MEDIA_DURATION_MS = 30_000;
  private static final List<String> FEATURES =
      List.of(
          PackageManager.FEATURE_CAMERA,
          PackageManager.FEATURE_CAMERA_ANY,
          PackageManager.FEATURE_LOCATION,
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
    // Libraries that find "robolectric" here behave as they would in a unit test.
    ShadowBuild.setFingerprint("pinchpoint/desktop");
    Settings.Secure.putString(
        app.getContentResolver(), Settings.Secure.ANDROID_ID, "0123456789abcdef");
    ShadowPackageManager packages = Shadow.extract(app.getPackageManager());
    FEATURES.forEach(feature -> packages.setSystemFeature(feature, true));
    ShadowSensorManager sensors = Shadow.extract(app.getSystemService(SensorManager.class));
    SENSORS.forEach(type -> sensors.addSensor(ShadowSensor.newInstance(type)));
    ShadowCamera.addCameraInfo(0, new Camera.CameraInfo());
    ShadowMediaPlayer.setMediaInfoProvider(
        source -> new ShadowMediaPlayer.MediaInfo(MEDIA_DURATION_MS, /* preparationDelay= */ 0));
  }
}
