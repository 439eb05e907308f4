package pinchpoint.desktop.shadows;

import android.media.AudioSystem;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowAudioSystem;

/** The output that AudioManager.getProperty describes. */
@Implements(value = AudioSystem.class, isInAndroidSdk = false)
public class AudioSystemShadow extends ShadowAudioSystem {
  @Implementation
  protected static int getPrimaryOutputSamplingRate() {
    return 48_000;
  }

  @Implementation
  protected static int getPrimaryOutputFrameCount() {
    return 192;
  }
}
