package pinchpoint.core;

import android.os.SystemClock;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import java.util.concurrent.Callable;
import org.json.JSONException;
import org.json.JSONObject;

/** What differs between a phone and the desktop device. Called off the app's main thread. */
public interface Platform {
  /** Runs the work on the main thread and waits for it. Null if the app has ended itself. */
  <T> T onMain(Callable<T> work) throws AppFailure;

  /** Lets the app run until {@code SystemClock.uptimeMillis()} reaches this time. */
  void runUntil(long uptimeMs) throws AppFailure;

  /** Lets the app run until it is still, or a cap is reached. */
  void settle() throws AppFailure;

  /** Lets a long time pass. */
  default void idle(long durationMs) throws AppFailure {
    runUntil(SystemClock.uptimeMillis() + durationMs);
  }

  /** Adds what only this platform knows to an outcome. {@code failure} may be null. */
  default void describe(JSONObject outcome, AppFailure failure) throws JSONException {}

  /** A timeline's key. Returns false if the system has taken the fingers away for it. */
  default boolean pressInTouch(String key) throws AppFailure {
    View root = onMain(Windows::focusable);
    if (root != null) {
      Hidden.dispatchInput(root, new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_BACK));
      Hidden.dispatchInput(root, new KeyEvent(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_BACK));
    }
    return true;
  }

  /** Queues an event, given in screen coordinates, for the window with this root. */
  void inject(View root, MotionEvent event) throws AppFailure;
}
