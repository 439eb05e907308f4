package example.crashes;

import android.media.AudioFormat;
import android.media.AudioManager;
import android.media.AudioRecord;
import android.media.AudioTrack;
import android.media.MediaMetadataRetriever;
import android.media.MediaPlayer;
import android.media.MediaRecorder;

/** Players, recorders and the camera, in the wrong state. */
@SuppressWarnings("deprecation")
final class Media extends Subject {
  Media(Main app) {
    super(app);
    crash(
        "Stream type",
        "IllegalArgumentException: Bad stream type",
        "AudioService.java ensureValidStreamType",
        () -> service(AudioManager.class).getStreamVolume(AudioManager.USE_DEFAULT_STREAM_TYPE));
    crash(
        "Released player",
        "IllegalStateException",
        "android_media_MediaPlayer.cpp android_media_MediaPlayer_isPlaying",
        () -> {
          MediaPlayer player = new MediaPlayer();
          player.release();
          player.isPlaying();
        });
    crash(
        "No source",
        "IllegalStateException",
        "mediaplayer.cpp prepareAsync_l",
        () -> new MediaPlayer().prepareAsync());
    crash(
        "Prepared twice",
        "IllegalStateException",
        "mediaplayer.cpp prepareAsync_l",
        () -> MediaPlayer.create(app, R.raw.beep).prepare());
    crash(
        "Second source",
        "IllegalStateException",
        "mediaplayer.cpp attachNewPlayer",
        () ->
            MediaPlayer.create(app, R.raw.beep)
                .setDataSource(app.getResources().openRawResourceFd(R.raw.beep)));
    crash(
        "Idle recorder",
        "IllegalStateException",
        "mediarecorder.cpp stop",
        () -> new MediaRecorder().stop());
    crash(
        "Format first",
        "IllegalStateException",
        "mediarecorder.cpp setOutputFormat",
        () -> new MediaRecorder().setOutputFormat(MediaRecorder.OutputFormat.MPEG_4));
    crash(
        "No microphone",
        "IllegalStateException: uninitialized",
        "AudioRecord.java startRecording",
        () ->
            new AudioRecord(
                    MediaRecorder.AudioSource.MIC,
                    44100,
                    AudioFormat.CHANNEL_IN_MONO,
                    AudioFormat.ENCODING_PCM_16BIT,
                    8192)
                .startRecording());
    crash(
        "Released track",
        "IllegalStateException: uninitialized",
        "AudioTrack.java play",
        () -> {
          AudioTrack track =
              new AudioTrack(
                  AudioManager.STREAM_MUSIC,
                  44100,
                  AudioFormat.CHANNEL_OUT_MONO,
                  AudioFormat.ENCODING_PCM_16BIT,
                  8192,
                  AudioTrack.MODE_STREAM);
          track.release();
          track.play();
        });
    crash(
        "Released camera",
        "RuntimeException: after Camera.release",
        "android_hardware_Camera.cpp get_native_camera",
        () -> {
          android.hardware.Camera camera = android.hardware.Camera.open();
          camera.release();
          camera.startPreview();
        });
    crash(
        "Absent song",
        "IllegalArgumentException: does not exist",
        "MediaMetadataRetriever.java setDataSource",
        () -> new MediaMetadataRetriever().setDataSource("/sdcard/absent.mp3"));
  }
}
