package pinchpoint.desktop.shadows;

import android.media.audiofx.BassBoost;
import android.media.audiofx.Equalizer;
import android.media.audiofx.PresetReverb;
import android.media.audiofx.Virtualizer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowAudioEffect;

/** What a phone's effects answer before anything is set. Robolectric's answer an int of zero. */
final class AudioEffectShadows {
  private AudioEffectShadows() {}

  /** Five bands, as most phones have. */
  @Implements(Equalizer.class)
  public static class OfEqualizer extends ShadowAudioEffect {
    private static final int MOST_MILLIBELS = 1500;
    // In millihertz.
    private static final int[] CENTRES = {60_000, 230_000, 910_000, 3_600_000, 14_000_000};
    private static final int[] EDGES = {30_000, 120_000, 460_000, 1_800_000, 7_000_000, 20_000_000};
    private static final List<String> PRESETS =
        List.of("Normal", "Classical", "Dance", "Flat", "Folk", "Hip Hop", "Jazz", "Pop", "Rock");
    private static final int PARAM_PROPERTIES = 9;

    @Override
    protected Optional<ByteBuffer> getDefaultParameter(ByteBuffer parameter) {
      int argument = parameter.limit() > Integer.BYTES ? wordOf(parameter, 1) : 0;
      int band = Math.floorMod(argument, CENTRES.length);
      return switch (wordOf(parameter, 0)) {
        case Equalizer.PARAM_NUM_BANDS -> shorts(CENTRES.length);
        case Equalizer.PARAM_LEVEL_RANGE -> shorts(-MOST_MILLIBELS, MOST_MILLIBELS);
        case Equalizer.PARAM_CENTER_FREQ -> ints(CENTRES[band]);
        case Equalizer.PARAM_BAND_FREQ_RANGE -> ints(EDGES[band], EDGES[band + 1]);
        case Equalizer.PARAM_GET_BAND -> shorts(bandOf(argument));
        case Equalizer.PARAM_GET_NUM_OF_PRESETS -> shorts(PRESETS.size());
        case Equalizer.PARAM_GET_PRESET_NAME ->
            Optional.of(
                StandardCharsets.ISO_8859_1.encode(
                    PRESETS.get(Math.floorMod(argument, PRESETS.size()))));
        case PARAM_PROPERTIES -> shorts(0, CENTRES.length, 0, 0, 0, 0, 0);
        default -> shorts(0);
      };
    }

    private static int bandOf(int frequency) {
      return (int) IntStream.range(1, CENTRES.length).filter(i -> frequency > EDGES[i]).count();
    }
  }

  @Implements(BassBoost.class)
  public static class OfBassBoost extends ShadowAudioEffect {
    @Override
    protected Optional<ByteBuffer> getDefaultParameter(ByteBuffer parameter) {
      return strength(parameter);
    }
  }

  @SuppressWarnings("deprecation") // Apps still use it.
  @Implements(Virtualizer.class)
  public static class OfVirtualizer extends ShadowAudioEffect {
    @Override
    protected Optional<ByteBuffer> getDefaultParameter(ByteBuffer parameter) {
      return strength(parameter);
    }
  }

  @Implements(PresetReverb.class)
  public static class OfPresetReverb extends ShadowAudioEffect {
    @Override
    protected Optional<ByteBuffer> getDefaultParameter(ByteBuffer parameter) {
      return shorts(PresetReverb.PRESET_NONE);
    }
  }

  /** Both effects number these two parameters alike. */
  private static Optional<ByteBuffer> strength(ByteBuffer parameter) {
    return switch (wordOf(parameter, 0)) {
      case BassBoost.PARAM_STRENGTH_SUPPORTED -> ints(1);
      case BassBoost.PARAM_STRENGTH -> shorts(0);
      default -> Optional.empty();
    };
  }

  private static int wordOf(ByteBuffer parameter, int index) {
    return parameter.duplicate().order(ByteOrder.nativeOrder()).getInt(index * Integer.BYTES);
  }

  private static Optional<ByteBuffer> shorts(int... values) {
    ByteBuffer bytes = buffer(values.length * Short.BYTES);
    IntStream.of(values).forEach(each -> bytes.putShort((short) each));
    return Optional.of(bytes.rewind());
  }

  private static Optional<ByteBuffer> ints(int... values) {
    ByteBuffer bytes = buffer(values.length * Integer.BYTES);
    bytes.asIntBuffer().put(values);
    return Optional.of(bytes);
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
  }
}
