package example.everyday;

import android.app.Activity;
import android.media.AudioDeviceInfo;
import android.media.AudioFormat;
import android.media.AudioManager;
import android.media.AudioRecord;
import android.media.AudioTrack;
import android.media.CamcorderProfile;
import android.media.ExifInterface;
import android.media.MediaCodecList;
import android.media.MediaMetadata;
import android.media.MediaMetadataRetriever;
import android.media.MediaRouter;
import android.media.RingtoneManager;
import android.media.SoundPool;
import android.media.ThumbnailUtils;
import android.media.ToneGenerator;
import android.media.audiofx.BassBoost;
import android.media.audiofx.Equalizer;
import android.media.audiofx.PresetReverb;
import android.media.midi.MidiManager;
import android.media.session.MediaSession;
import android.net.Uri;
import android.speech.tts.TextToSpeech;
import android.util.Size;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Sound, codecs and the tags of media files. */
@SuppressWarnings({"deprecation", "try"})
final class Media extends Subject {
  Media(Activity activity) {
    super(activity);
  }

  private static final String AUDIO = "android/media/AudioManager.java ";

  @Override
  void declare() {
    AudioManager audio = the(AudioManager.class);
    holds(
        AUDIO + "getProperty",
        () ->
            Integer.parseInt(audio.getProperty(AudioManager.PROPERTY_OUTPUT_SAMPLE_RATE))
                >= 44_100);
    holds(
        AUDIO + "getStreamMaxVolume",
        () -> audio.getStreamMaxVolume(AudioManager.STREAM_MUSIC) >= 15);
    holds(
        AUDIO + "getDevices",
        () ->
            Arrays.stream(audio.getDevices(AudioManager.GET_DEVICES_OUTPUTS))
                .anyMatch(each -> each.getType() == AudioDeviceInfo.TYPE_BUILTIN_SPEAKER));
    holds(AUDIO + "generateAudioSessionId", () -> audio.generateAudioSessionId() > 0);
    holds(
        "android/media/AudioTrack.java getMinBufferSize",
        () ->
            AudioTrack.getMinBufferSize(
                    44_100, AudioFormat.CHANNEL_OUT_MONO, AudioFormat.ENCODING_PCM_16BIT)
                > 0);
    holds(
        "android/media/AudioRecord.java getMinBufferSize",
        () ->
            AudioRecord.getMinBufferSize(
                    44_100, AudioFormat.CHANNEL_IN_MONO, AudioFormat.ENCODING_PCM_16BIT)
                > 0);
    holds(
        "android/media/ToneGenerator.java startTone",
        () ->
            new ToneGenerator(AudioManager.STREAM_MUSIC, 50)
                .startTone(ToneGenerator.TONE_PROP_BEEP));
    gives(
        "android/media/audiofx/Equalizer.java getBandLevelRange",
        "[-1500, 1500] 0 300 230000 Normal 5",
        () -> {
          Equalizer effect = new Equalizer(0, audio.generateAudioSessionId());
          effect.setBandLevel((short) 1, (short) 300);
          return String.format(
              "%s %s %s %s %s %s",
              Arrays.toString(effect.getBandLevelRange()),
              effect.getBandLevel((short) 0),
              effect.getBandLevel((short) 1),
              effect.getCenterFreq(effect.getBand(200_000)),
              effect.getPresetName((short) 0),
              effect.getProperties().numBands);
        });
    gives(
        "android/media/audiofx/BassBoost.java getRoundedStrength",
        0,
        () ->
            new BassBoost(0, 1).getRoundedStrength()
                + new android.media.audiofx.Virtualizer(0, 1).getRoundedStrength()
                + new PresetReverb(0, 1).getPreset());
    gives(
        "android/media/SoundPool.java load",
        0,
        () -> {
          CompletableFuture<Integer> status = new CompletableFuture<>();
          SoundPool pool =
              onMain(
                  () -> {
                    SoundPool made = new SoundPool.Builder().build();
                    made.setOnLoadCompleteListener((from, id, result) -> status.complete(result));
                    return made;
                  });
          pool.load(silence().getPath(), 1);
          return await(status);
        });
    holds(
        "android/media/MediaRouter.java getSelectedRoute",
        () ->
            onMain(
                () ->
                    the(MediaRouter.class)
                            .getSelectedRoute(MediaRouter.ROUTE_TYPE_LIVE_AUDIO)
                            .getName()
                            .length()
                        > 0));
    gives(
        "android/media/session/MediaSession.java setMetadata",
        "Song",
        () -> {
          MediaSession session = new MediaSession(this, "player");
          session.setMetadata(
              new MediaMetadata.Builder()
                  .putString(MediaMetadata.METADATA_KEY_TITLE, "Song")
                  .build());
          return session.getController().getMetadata().getString(MediaMetadata.METADATA_KEY_TITLE);
        });
    gives(
        "android/media/midi/MidiManager.java getDevices",
        0,
        () -> the(MidiManager.class).getDevices().length);
    holds(
        "android/media/RingtoneManager.java getActualDefaultRingtoneUri",
        () -> {
          Uri tone =
              RingtoneManager.getActualDefaultRingtoneUri(this, RingtoneManager.TYPE_RINGTONE);
          return !RingtoneManager.getRingtone(this, tone).getTitle(this).isEmpty();
        });
    holds(
        "android/media/RingtoneManager.java getCursor",
        () -> new RingtoneManager(this).getCursor().getCount() > 0);
    gives(
        "android/media/MediaMetadataRetriever.java extractMetadata",
        "1000",
        () -> {
          try (MediaMetadataRetriever tags = new MediaMetadataRetriever()) {
            tags.setDataSource(silence().getPath());
            return tags.extractMetadata(MediaMetadataRetriever.METADATA_KEY_DURATION);
          }
        });
    gives(
        "android/media/ExifInterface.java saveAttributes",
        "Ada",
        () -> {
          File photo = write(new File(getCacheDir(), "tagged.jpg"), jpeg());
          ExifInterface tags = new ExifInterface(photo);
          tags.setAttribute(ExifInterface.TAG_ARTIST, "Ada");
          tags.saveAttributes();
          return new ExifInterface(photo).getAttribute(ExifInterface.TAG_ARTIST);
        });
    holds(
        "android/media/ThumbnailUtils.java createImageThumbnail",
        () ->
            ThumbnailUtils.createImageThumbnail(
                        write(new File(getCacheDir(), "small.jpg"), jpeg()), new Size(32, 32), null)
                    .getWidth()
                > 0);
    holds(
        "android/media/MediaCodecList.java getCodecInfos",
        () ->
            new MediaCodecList(MediaCodecList.REGULAR_CODECS).getCodecInfos()[0].getName() != null);
    holds(
        "android/media/CamcorderProfile.java get",
        () -> CamcorderProfile.get(CamcorderProfile.QUALITY_HIGH).videoFrameWidth > 0);
    call(
        "android/speech/tts/TextToSpeech.java initTts",
        () -> {
          CompletableFuture<Integer> status = new CompletableFuture<>();
          TextToSpeech speech = onMain(() -> new TextToSpeech(this, status::complete));
          await(status);
          speech.shutdown();
        });
  }

  /** One second, as a WAV file. */
  private File silence() throws IOException {
    ByteBuffer wave = ByteBuffer.allocate(44 + 16_000).order(ByteOrder.LITTLE_ENDIAN);
    wave.put("RIFF".getBytes()).putInt(36 + 16_000).put("WAVEfmt ".getBytes()).putInt(16);
    wave.putShort((short) 1).putShort((short) 1).putInt(8000).putInt(16_000);
    wave.putShort((short) 2).putShort((short) 16).put("data".getBytes()).putInt(16_000);
    return write(new File(getCacheDir(), "silence.wav"), wave.array());
  }
}
