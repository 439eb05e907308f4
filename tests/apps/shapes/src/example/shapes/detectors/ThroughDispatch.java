package example.shapes.detectors;

import android.app.Activity;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;

// gestures: fling
/** An activity that sees every event first. */
public final class ThroughDispatch extends Activity {
  private GestureDetector detector;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    detector =
        new GestureDetector(
            this,
            new SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
                finish();
                return true;
              }
            });
  }

  @Override
  public boolean dispatchTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    return super.dispatchTouchEvent(event);
  }
}
