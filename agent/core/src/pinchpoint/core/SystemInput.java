package pinchpoint.core;

import android.os.Build;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * The shell helper, started by {@code app_process}. It gives input to the system's dispatcher, as
 * the {@code input} command does, but with several fingers. No code of ours enters the app.
 */
public final class SystemInput {
  private static final int WITHOUT_WAITING = 0;
  private static final int API_34 = 34;

  private final Consumer<InputEvent> dispatcher;
  private final PhonePlatform.Sleeper sleeper;

  SystemInput(Consumer<InputEvent> dispatcher, PhonePlatform.Sleeper sleeper) {
    this.dispatcher = dispatcher;
    this.sleeper = sleeper;
  }

  public static void main(String[] arguments) throws IOException {
    boolean moved = Build.VERSION.SDK_INT >= API_34;
    Object manager = (moved ? Member.INPUT_MANAGER_FROM_34 : Member.INPUT_MANAGER).call(null);
    Member inject = moved ? Member.INJECT_FROM_34 : Member.INJECT;
    SystemInput input =
        new SystemInput(event -> inject.call(manager, event, WITHOUT_WAITING), SystemClock::sleep);
    AgentConnection.serve(System.in, System.out, arguments[0], input::handle);
  }

  String handle(String line) {
    try {
      JSONObject request = new JSONObject(line);
      JSONObject text = request.optJSONObject("enter_text");
      if (text == null) {
        play(Agent.timelineOf(request));
      } else {
        type(text.getString("text"), text.getBoolean("submit"));
      }
      return "{}";
    } catch (JSONException | AppFailure | RuntimeException fault) {
      return Agent.errorReply(fault);
    }
  }

  /** Moves that arrive together reach the app as one event with history. */
  private void play(Timeline timeline) throws AppFailure {
    long start = SystemClock.uptimeMillis();
    long downTime = start;
    List<MotionEvent> due = new ArrayList<>();
    boolean owesBack = timeline.key.equals("back");
    for (Timeline.Frame frame : timeline.frames) {
      long eventTime = start + frame.timeMs;
      downTime = frame.action == MotionEvent.ACTION_DOWN ? eventTime : downTime;
      due.addAll(frame.toEvents(downTime, eventTime));
      if (!frame.batched) {
        sleeper.sleep(Math.max(0, eventTime - SystemClock.uptimeMillis()));
        if (owesBack && frame.timeMs >= timeline.keyMs) {
          owesBack = false;
          press(KeyEvent.KEYCODE_BACK, 0);
        }
        due.forEach(dispatcher);
        due.clear();
      }
    }
  }

  /** Characters that no key makes are left out. */
  private void type(String text, boolean submit) {
    press(KeyEvent.KEYCODE_A, KeyEvent.META_CTRL_ON | KeyEvent.META_CTRL_LEFT_ON);
    press(KeyEvent.KEYCODE_DEL, 0);
    KeyCharacterMap keyboard = KeyCharacterMap.load(KeyCharacterMap.VIRTUAL_KEYBOARD);
    for (char character : text.toCharArray()) {
      KeyEvent[] keys = keyboard.getEvents(new char[] {character});
      for (int i = 0; keys != null && i < keys.length; i++) {
        send(keys[i].getAction(), keys[i].getKeyCode(), keys[i].getMetaState());
      }
    }
    if (submit) {
      press(KeyEvent.KEYCODE_ENTER, 0);
    }
  }

  private void press(int keyCode, int metaState) {
    send(KeyEvent.ACTION_DOWN, keyCode, metaState);
    send(KeyEvent.ACTION_UP, keyCode, metaState);
  }

  private void send(int action, int keyCode, int metaState) {
    long now = SystemClock.uptimeMillis();
    dispatcher.accept(
        new KeyEvent(
            now,
            now,
            action,
            keyCode,
            /* repeat= */ 0,
            metaState,
            KeyCharacterMap.VIRTUAL_KEYBOARD,
            /* scancode= */ 0,
            /* flags= */ 0,
            InputDevice.SOURCE_KEYBOARD));
  }
}
