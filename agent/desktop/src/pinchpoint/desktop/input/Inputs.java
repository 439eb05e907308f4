package pinchpoint.desktop.input;

import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import java.util.Set;
import pinchpoint.core.Hidden;
import pinchpoint.core.Windows;
import pinchpoint.desktop.process.VirtualClock;

/** Queues keys and trackball events for the window that has the focus. Main thread only. */
public final class Inputs {
  /** A phone's window manager keeps these from apps. */
  private static final Set<Integer> KEPT_BY_SYSTEM =
      Set.of(
          KeyEvent.KEYCODE_ALL_APPS,
          KeyEvent.KEYCODE_APP_SWITCH,
          KeyEvent.KEYCODE_ASSIST,
          KeyEvent.KEYCODE_BRIGHTNESS_DOWN,
          KeyEvent.KEYCODE_BRIGHTNESS_UP,
          KeyEvent.KEYCODE_ENDCALL,
          KeyEvent.KEYCODE_HOME,
          KeyEvent.KEYCODE_LANGUAGE_SWITCH,
          KeyEvent.KEYCODE_NOTIFICATION,
          KeyEvent.KEYCODE_POWER,
          KeyEvent.KEYCODE_RECENT_APPS,
          KeyEvent.KEYCODE_SLEEP,
          KeyEvent.KEYCODE_SOFT_SLEEP,
          KeyEvent.KEYCODE_SYSRQ,
          KeyEvent.KEYCODE_SYSTEM_NAVIGATION_DOWN,
          KeyEvent.KEYCODE_SYSTEM_NAVIGATION_LEFT,
          KeyEvent.KEYCODE_SYSTEM_NAVIGATION_RIGHT,
          KeyEvent.KEYCODE_SYSTEM_NAVIGATION_UP,
          KeyEvent.KEYCODE_VOICE_ASSIST,
          KeyEvent.KEYCODE_WAKEUP);

  private Inputs() {}

  public static void press(int keyCode) {
    if (!KEPT_BY_SYSTEM.contains(keyCode)) {
      queue(key(KeyEvent.ACTION_DOWN, keyCode));
      queue(key(KeyEvent.ACTION_UP, keyCode));
    }
  }

  /** The window turns what its views leave unhandled into D-pad keys. */
  public static void roll(int dx, int dy) {
    queue(trackball(MotionEvent.ACTION_MOVE, dx, dy));
  }

  public static void clickTrackball() {
    queue(trackball(MotionEvent.ACTION_DOWN, 0, 0));
    queue(trackball(MotionEvent.ACTION_UP, 0, 0));
  }

  private static void queue(InputEvent event) {
    View root = Windows.focusable();
    if (root != null) {
      Hidden.dispatchInput(root, event);
    }
  }

  private static MotionEvent trackball(int action, int dx, int dy) {
    long now = VirtualClock.now();
    MotionEvent event = MotionEvent.obtain(now, now, action, dx, dy, /* metaState= */ 0);
    event.setSource(InputDevice.SOURCE_TRACKBALL);
    return event;
  }

  private static KeyEvent key(int action, int keyCode) {
    long now = VirtualClock.now();
    return new KeyEvent(
        now,
        now,
        action,
        keyCode,
        /* repeat= */ 0,
        /* metaState= */ 0,
        KeyCharacterMap.VIRTUAL_KEYBOARD,
        /* scancode= */ 0,
        KeyEvent.FLAG_FROM_SYSTEM | KeyEvent.FLAG_VIRTUAL_HARD_KEY,
        InputDevice.SOURCE_KEYBOARD);
  }
}
