package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: long_click
/** The detector is a subclass that holds its own listener. */
final class DetectorSubclass extends View {
  private final GestureDetector detector;

  DetectorSubclass(Context context) {
    super(context);
    detector = new HoldDetector(this);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }

  private static final class HoldDetector extends GestureDetector {
    HoldDetector(View view) {
      super(
          view.getContext(),
          new SimpleOnGestureListener() {
            @Override
            public void onLongPress(MotionEvent event) {
              view.setAlpha(0);
            }
          });
    }
  }
}
