package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;

// gestures: fling
// paper: click long_click scroll fling
/** Implements the whole interface, but only one method does anything. */
final class EmptyOverrides extends View implements GestureDetector.OnGestureListener {
  private final GestureDetector detector;

  EmptyOverrides(Context context) {
    super(context);
    detector = new GestureDetector(context, this);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }

  @Override
  public boolean onDown(MotionEvent event) {
    return true;
  }

  @Override
  public void onShowPress(MotionEvent event) {}

  @Override
  public boolean onSingleTapUp(MotionEvent event) {
    return false;
  }

  @Override
  public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
    return false;
  }

  @Override
  public void onLongPress(MotionEvent event) {}

  @Override
  public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
    setAlpha(vx);
    return true;
  }
}
