package pinchpoint.desktop.rules;

import android.media.AudioRecord;
import java.io.File;
import java.io.FileNotFoundException;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowCamera;
import org.robolectric.shadows.ShadowMediaPlayer;
import org.robolectric.shadows.ShadowMediaPlayer.State;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.phone.Permissions;

/** The states in which a player, a microphone or the camera throws. */
public final class MediaRules {
  private static final String PLAYER = "android.media.MediaPlayer";
  private static final String CAMERA = "android.hardware.Camera";

  private MediaRules() {}

  @Guard(
      on = PLAYER,
      methods =
          "start stop pause reset seekTo isPlaying getCurrentPosition getDuration setLooping"
              + " isLooping setVolume getVideoWidth getVideoHeight getAudioSessionId"
              + " setAudioStreamType setDisplay setSurface")
  public static void usePlayer(GuardedCall call) {
    if (playerOf(call).getState() == State.END) {
      throw new IllegalStateException();
    }
  }

  @Guard(on = PLAYER, methods = "prepare prepareAsync")
  public static void preparePlayer(GuardedCall call) {
    State state = playerOf(call).getState();
    if (state != State.INITIALIZED && state != State.STOPPED) {
      throw new IllegalStateException();
    }
  }

  @Guard(on = PLAYER, methods = "setDataSource")
  public static void loadPlayer(GuardedCall call) throws FileNotFoundException {
    if (namesMissingFile(call)) {
      throw new FileNotFoundException(
          call.first(String.class) + ": open failed: ENOENT (No such file or directory)");
    }
    ShadowMediaPlayer player = playerOf(call);
    State state = player.getState();
    // Robolectric's MediaPlayer.create sets the state before the source.
    boolean hasSource =
        player.getDataSource() != null && state != State.IDLE && state != State.ERROR;
    if (hasSource || state == State.END) {
      throw new IllegalStateException();
    }
  }

  @Guard(on = "android.media.MediaMetadataRetriever", methods = "setDataSource")
  public static void loadMetadata(GuardedCall call) {
    if (namesMissingFile(call)) {
      throw new IllegalArgumentException(call.first(String.class) + " does not exist");
    }
  }

  /** Without the permission its set-up fails quietly, and Android's own checks do the rest. */
  @Guard(on = "android.media.AudioRecord", methods = "getState startRecording")
  public static void useMicrophone(GuardedCall call) {
    if (Permissions.refuses("RECORD_AUDIO")) {
      ReflectionHelpers.setField(call.arguments()[0], "mState", AudioRecord.STATE_UNINITIALIZED);
    }
  }

  @Guard(on = CAMERA, methods = "open")
  public static void openCamera(GuardedCall call) {
    if (Permissions.refuses("CAMERA")) {
      throw new RuntimeException("Fail to connect to camera service");
    }
  }

  @Guard(
      on = CAMERA,
      methods =
          "startPreview stopPreview setPreviewDisplay setPreviewTexture setPreviewCallback"
              + " setOneShotPreviewCallback setPreviewCallbackWithBuffer getParameters"
              + " setParameters autoFocus cancelAutoFocus takePicture setDisplayOrientation"
              + " lock unlock reconnect")
  public static void useCamera(GuardedCall call) {
    ShadowCamera camera = Shadow.extract(call.arguments()[0]);
    if (camera.isReleased()) {
      throw new RuntimeException("Camera is being used after Camera.release() was called");
    } else if (call.name().equals("takePicture") && !camera.isPreviewing()) {
      throw new RuntimeException("takePicture failed");
    }
  }

  private static ShadowMediaPlayer playerOf(GuardedCall call) {
    return Shadow.extract(call.arguments()[0]);
  }

  /** A phone has sounds of its own outside the folders of the app and of shared storage. */
  private static boolean namesMissingFile(GuardedCall call) {
    String path = call.first(String.class);
    return path != null
        && path.startsWith("/")
        && !path.matches("/(system|product|vendor)/.*")
        && !new File(path).exists();
  }
}
