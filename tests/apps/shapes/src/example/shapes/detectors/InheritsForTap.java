package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;

// gestures: click
/** Inherits its handler, and shares the detector's field with a sibling. */
final class InheritsForTap extends FeedingBase {
  InheritsForTap(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onSingleTapUp(MotionEvent event) {
                return performClick();
              }
            });
  }
}
