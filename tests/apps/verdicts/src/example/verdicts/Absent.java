package example.verdicts;

import android.app.Activity;
import android.content.pm.PackageManager;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.media.CamcorderProfile;
import android.media.audiofx.Visualizer;
import android.provider.Settings;
import com.google.android.gms.maps.Atlas;
import java.util.Objects;

/** Every button fails here alone, often far from the gap that causes it. */
@SuppressWarnings("deprecation")
public class Absent extends Page implements SensorEventListener {
  private static final class Markers {
    final int count;

    Markers(Atlas atlas) {
      count = atlas.hashCode();
    }
  }

  private Atlas atlas;
  private Markers markers;

  void onMapReady() {
    markers = new Markers(atlas);
  }

  private static final class Engine {
    static {
      System.loadLibrary("engine");
    }

    static void start() {}
  }

  private static final class Holder {
    final CamcorderProfile profile;

    Holder(CamcorderProfile profile) {
      this.profile = profile;
    }
  }

  private int[] range;
  private Holder holder;
  private float[] tilt;
  private Object decoder;

  @Override
  void build() {
    range = Visualizer.getCaptureSizeRange();
    holder = new Holder(CamcorderProfile.get(CamcorderProfile.QUALITY_HIGH));
    SensorManager sensors = getSystemService(SensorManager.class);
    sensors.registerListener(this, sensors.getDefaultSensor(Sensor.TYPE_ACCELEROMETER), 0);
    button("Stored", () -> label(range[0]));
    button("Held", () -> label(holder.profile.duration));
    button("Returned", () -> label(profile().duration));
    button("Passed", () -> show(Visualizer.getCaptureSizeRange()));
    button("Required", () -> Objects.requireNonNull(profile()));
    button("Tested", this::insistOnProfile);
    button("Thread", () -> inBackground(() -> label(profile().quality)));
    button("Sensor", () -> label(tilt[0]));
    button("Play", () -> getPackageManager().getPackageInfo("com.google.android.gms", 0));
    button("No Play", this::insistOnPlay);
    button("Map", () -> label(hasPlay(this) + "" + markers.count));
    button("Second try", this::startEngineTwice);
    button("Rethrown", this::rethrow);
    button("Unloaded", this::decode);
    button("Runtime", () -> Runtime.getRuntime().loadLibrary("engine"));
    button("Private", () -> Thread.class.getDeclaredField("nativePeer"));
    button(
        "Name", () -> label(Settings.Global.getString(getContentResolver(), "ntp_server").trim()));
  }

  static boolean hasPlay(Activity app) {
    try {
      app.getPackageManager().getPackageInfo("com.google.android.gms", 0);
      return true;
    } catch (PackageManager.NameNotFoundException absent) {
      return false;
    }
  }

  @Override
  public void onSensorChanged(SensorEvent event) {
    tilt = event.values;
  }

  @Override
  public void onAccuracyChanged(Sensor sensor, int accuracy) {}

  private static CamcorderProfile profile() {
    return CamcorderProfile.get(CamcorderProfile.QUALITY_LOW);
  }

  private void show(int[] sizes) {
    label(sizes.length);
  }

  private void insistOnProfile() {
    if (profile() == null) {
      throw new IllegalStateException("cannot record");
    }
  }

  private void insistOnPlay() {
    if (!hasPlay(this)) {
      throw new IllegalStateException("no maps");
    }
  }

  private void startEngineTwice() {
    try {
      Engine.start();
    } catch (UnsatisfiedLinkError first) {
      Engine.start();
    }
  }

  private void rethrow() {
    try {
      System.loadLibrary("codec");
    } catch (UnsatisfiedLinkError lost) {
      throw new IllegalStateException("no codec");
    }
  }

  private void decode() {
    try {
      System.loadLibrary("decoder");
      decoder = new Object();
    } catch (UnsatisfiedLinkError logged) {
      label("no decoder");
    }
    label(decoder.hashCode());
  }
}
