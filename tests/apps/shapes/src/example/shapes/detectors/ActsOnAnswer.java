package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: click
// paper: click scroll scale
/** The usual item click listener: the callback only returns true, and the handler acts on that. */
final class ActsOnAnswer extends View {
  private final GestureDetector detector;

  ActsOnAnswer(Context context) {
    super(context);
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onSingleTapUp(MotionEvent event) {
                return true;
              }
            });
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    if (detector.onTouchEvent(event)) {
      setPivotX(event.getX());
    }
    return true;
  }
}
