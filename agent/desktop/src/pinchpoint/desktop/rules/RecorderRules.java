package pinchpoint.desktop.rules;

import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import pinchpoint.desktop.phone.Permissions;

/** MediaRecorder's state machine, which on a phone is in its native half. */
public final class RecorderRules {
  private enum State {
    IDLE,
    HAS_SOURCE,
    HAS_FORMAT,
    PREPARED,
    RECORDING,
    RELEASED
  }

  private static final class Recorder {
    State state = State.IDLE;

    /** "Audio", "Video" or both. */
    final Set<String> sources = new HashSet<>();

    final Set<String> encoders = new HashSet<>();

    /** Null if it writes to a descriptor. */
    File output;

    boolean move(State from, State to) {
      boolean allowed = state == from;
      state = allowed ? to : state;
      return allowed;
    }

    boolean restart(State to) {
      state = to;
      sources.clear();
      encoders.clear();
      output = null;
      return true;
    }
  }

  private static final Map<Object, Recorder> RECORDERS = new WeakHashMap<>();

  private RecorderRules() {}

  @Guard(
      on = "android.media.MediaRecorder",
      methods =
          "setAudioSource setVideoSource setOutputFormat setAudioEncoder setVideoEncoder"
              + " setVideoSize setVideoFrameRate prepare start pause resume stop reset release"
              + " getMaxAmplitude setOutputFile")
  public static synchronized void useRecorder(GuardedCall call) throws IOException {
    Recorder recorder = RECORDERS.computeIfAbsent(call.arguments()[0], key -> new Recorder());
    if (call.name().equals("setAudioSource") && Permissions.refuses("RECORD_AUDIO")) {
      throw new RuntimeException("setAudioSource failed.");
    } else if (call.name().equals("setOutputFile")) {
      recorder.output =
          call.arguments()[1] instanceof String path ? new File(path) : call.first(File.class);
    } else if (!take(recorder, call.name())) {
      throw new IllegalStateException();
    } else if (call.name().equals("prepare") && recorder.output != null) {
      // Nothing is recorded, but the app will look for the file.
      recorder.output.createNewFile();
    }
  }

  /** Returns false if the step is not allowed now. */
  private static boolean take(Recorder recorder, String step) {
    String track = step.contains("Audio") ? "Audio" : "Video";
    State state = recorder.state;
    boolean configurable = state == State.HAS_FORMAT && recorder.sources.contains(track);
    return switch (step) {
      case "setAudioSource", "setVideoSource" ->
          (state == State.HAS_SOURCE || recorder.move(State.IDLE, State.HAS_SOURCE))
              && recorder.sources.add(track);
      case "setOutputFormat" -> recorder.move(State.HAS_SOURCE, State.HAS_FORMAT);
      case "setAudioEncoder", "setVideoEncoder" -> configurable && recorder.encoders.add(track);
      case "setVideoSize", "setVideoFrameRate" -> configurable;
      case "prepare" ->
          recorder.encoders.equals(recorder.sources)
              && recorder.move(State.HAS_FORMAT, State.PREPARED);
      case "start" -> recorder.move(State.PREPARED, State.RECORDING);
      case "pause", "resume" -> state == State.RECORDING;
      case "stop" -> state == State.RECORDING && recorder.restart(State.IDLE);
      case "reset" -> state != State.RELEASED && recorder.restart(State.IDLE);
      case "release" -> recorder.restart(State.RELEASED);
      default -> state != State.RELEASED;
    };
  }
}
