package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;

// gestures: fling
/** Inherits its handler, and shares the detector's field with a sibling. */
final class InheritsForFling extends FeedingBase {
  InheritsForFling(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
                setAlpha(vx);
                return true;
              }
            });
  }
}
