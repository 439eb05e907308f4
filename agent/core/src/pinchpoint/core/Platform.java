package pinchpoint.core;

import android.view.MotionEvent;
import android.view.View;
import java.util.concurrent.Callable;

/** What differs between a phone and the desktop device. Called off the app's main thread. */
public interface Platform {
  /** Runs the work on the main thread and waits for it. Null if the app has ended itself. */
  <T> T onMain(Callable<T> work) throws AppFailure;

  /** Lets the app run until {@code SystemClock.uptimeMillis()} reaches this time. */
  void runUntil(long uptimeMs) throws AppFailure;

  /** Lets the app run until it is still, or a cap is reached. */
  void settle() throws AppFailure;

  /** Queues an event, given in screen coordinates, for the window with this root. */
  void inject(View root, MotionEvent event) throws AppFailure;
}
