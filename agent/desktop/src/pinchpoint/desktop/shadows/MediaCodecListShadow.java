package pinchpoint.desktop.shadows;

import android.media.MediaCodecInfo;
import android.media.MediaCodecList;
import android.media.MediaFormat;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowMediaCodecList;

/** There are no codecs. As a shadow's answer, the empty list is marked. */
@Implements(MediaCodecList.class)
public class MediaCodecListShadow extends ShadowMediaCodecList {
  @Implementation
  protected MediaCodecInfo[] getCodecInfos() {
    return new MediaCodecInfo[0];
  }

  @Implementation
  protected String findDecoderForFormat(MediaFormat format) {
    return null;
  }

  @Implementation
  protected String findEncoderForFormat(MediaFormat format) {
    return null;
  }
}
