package pinchpoint.desktop.shadows;

import android.media.MediaMetadataRetriever;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import pinchpoint.desktop.phone.SoundTags;

/** Reads the tags of MP3 files and the length of WAV files, in place of the media server. */
@Implements(MediaMetadataRetriever.class)
public class MetadataRetrieverShadow {
  private static final Map<Integer, String> FRAMES =
      Map.of(
          MediaMetadataRetriever.METADATA_KEY_TITLE,
          "TIT2",
          MediaMetadataRetriever.METADATA_KEY_ARTIST,
          "TPE1",
          MediaMetadataRetriever.METADATA_KEY_ALBUMARTIST,
          "TPE2",
          MediaMetadataRetriever.METADATA_KEY_ALBUM,
          "TALB",
          MediaMetadataRetriever.METADATA_KEY_GENRE,
          "TCON",
          MediaMetadataRetriever.METADATA_KEY_YEAR,
          "TYER",
          MediaMetadataRetriever.METADATA_KEY_CD_TRACK_NUMBER,
          "TRCK");

  private SoundTags tags = new SoundTags(null, Map.of(), null);

  /** Every kind of local source ends here. The descriptor stays the caller's to close. */
  @Implementation
  protected void setDataSource(FileDescriptor file, long offset, long length) {
    try {
      tags = SoundTags.of(new FileInputStream(file).getChannel(), offset, length);
    } catch (IOException unreadable) {
      throw new IllegalArgumentException(unreadable);
    }
  }

  @Implementation
  protected String extractMetadata(int key) {
    return switch (key) {
      case MediaMetadataRetriever.METADATA_KEY_DURATION ->
          Objects.toString(tags.durationMs(), null);
      case MediaMetadataRetriever.METADATA_KEY_HAS_AUDIO ->
          tags.durationMs() == null ? null : "yes";
      default -> tags.get(FRAMES.getOrDefault(key, ""));
    };
  }

  @Implementation
  protected byte[] getEmbeddedPicture() {
    return tags.cover();
  }
}
