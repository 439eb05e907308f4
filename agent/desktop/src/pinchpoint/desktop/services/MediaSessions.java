package pinchpoint.desktop.services;

import android.content.Intent;
import android.media.AudioAttributes;
import android.media.VolumeProvider;
import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionController;
import android.media.session.ISessionControllerCallback;
import android.media.session.MediaController;
import android.os.Binder;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Process;
import android.view.KeyEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;

/** One media session: it keeps what its player sets, and passes on what its controllers ask. */
final class MediaSessions {
  private static final Map<String, String> EVENTS =
      Map.of(
          "Metadata",
          "onMetadataChanged",
          "PlaybackState",
          "onPlaybackStateChanged",
          "QueueTitle",
          "onQueueTitleChanged",
          "Extras",
          "onExtrasChanged",
          "Queue",
          "onQueueChanged");
  private static final Map<String, String> RENAMED =
      Map.of(
          "sendCommand",
          "onCommand",
          "sendCustomAction",
          "onCustomAction",
          "skipToQueueItem",
          "onSkipToTrack",
          "sendMediaButton",
          "onMediaButtonFromController");

  private final ISessionCallback player;
  private final Map<String, Object> state = Collections.synchronizedMap(new HashMap<>());
  private final List<ISessionControllerCallback> listeners = new CopyOnWriteArrayList<>();
  private final ISessionController controller =
      Binders.local(ISessionController.class, this::control);

  private MediaSessions(BinderCall create) {
    player = create.first(ISessionCallback.class);

    state.put("PackageName", create.first(String.class));
    state.put("Tag", create.after(ISessionCallback.class));
    state.put("SessionInfo", new Bundle());
  }

  static Calls calls() {
    return new Calls()
        .answer(
            "createSession",
            call -> Binders.local(ISession.class, new MediaSessions(call)::publish));
  }

  private Object publish(BinderCall call) {
    String name = call.name();
    if (name.startsWith("set") && call.arguments() != null) {
      state.put(name.substring(3), call.arguments()[0]);
      tellListeners(EVENTS.get(name.substring(3)), call.arguments()[0]);
    } else if (name.equals("sendEvent")) {
      tellListeners("onEvent", call.arguments());
    } else if (name.equals("destroySession")) {
      tellListeners("onSessionDestroyed");
    }
    // The queue is streamed to a binder, which here takes it and keeps nothing.
    return name.equals("getController")
        ? controller
        : name.equals("getBinderForSetQueue") ? new QueueSink() : null;
  }

  private Object control(BinderCall call) {
    String name = call.name();
    if (name.startsWith("registerCallback")) {
      listeners.add(call.first(ISessionControllerCallback.class));
    } else if (name.startsWith("unregisterCallback")) {
      listeners.remove(call.first(ISessionControllerCallback.class));
    } else if (name.equals("getVolumeAttributes")) {
      return Binders.construct(
          call.method().getReturnType(),
          MediaController.PlaybackInfo.PLAYBACK_TYPE_LOCAL,
          VolumeProvider.VOLUME_CONTROL_ABSOLUTE,
          new AudioAttributes.Builder().build());
    } else if (name.startsWith("get")) {
      Object value = state.get(name.substring(3));
      return name.equals("getFlags") && value != null
          ? (Object) ((Integer) value).longValue()
          : value;
    } else {
      command(call);
    }
    return null;
  }

  /** From API level 28, a command begins with who sends it. */
  private void command(BinderCall call) {
    String event =
        RENAMED.getOrDefault(
            call.name(),
            "on" + Character.toUpperCase(call.name().charAt(0)) + call.name().substring(1));
    List<Object> arguments =
        new ArrayList<>(Arrays.asList(Objects.requireNonNullElse(call.arguments(), new Object[0])));
    if (ApiLevel.isAtLeast(28)) {
      arguments.addAll(0, List.of(Process.myPid(), Process.myUid()));
    }
    if (call.name().equals("sendMediaButton")) {
      arguments.add(
          new Intent(Intent.ACTION_MEDIA_BUTTON)
              .putExtra(Intent.EXTRA_KEY_EVENT, call.first(KeyEvent.class)));
    }
    if (Stream.of(ISessionCallback.class.getMethods())
        .anyMatch(each -> each.getName().equals(event))) {
      ApiLevel.call(player, event, arguments.toArray());
    }
  }

  private void tellListeners(String event, Object... arguments) {
    if (event != null) {
      listeners.forEach(each -> ApiLevel.call(each, event, arguments));
    }
  }

  private static final class QueueSink extends Binder {
    @Override
    protected boolean onTransact(int code, Parcel data, Parcel reply, int flags) {
      return true;
    }
  }
}
