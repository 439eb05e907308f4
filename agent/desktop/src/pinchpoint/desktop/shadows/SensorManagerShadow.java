package pinchpoint.desktop.shadows;

import android.hardware.Sensor;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowSensorManager;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;

/** The sensors are silent, where a phone's give a first reading at once. */
@Implements(SensorManager.class)
public class SensorManagerShadow extends ShadowSensorManager {
  /** The other forms end in this one. */
  @Override
  @Implementation
  protected boolean registerListener(SensorEventListener listener, Sensor sensor, int rate) {
    Marks.neverCalled(listener, Rule.HARDWARE.at("android.hardware.Sensor"));
    return super.registerListener(listener, sensor, rate);
  }
}
