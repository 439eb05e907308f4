package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

/** The usual reusable swipe listener, whose hooks are empty until a subclass fills them. */
class SwipeListener implements View.OnTouchListener {
  private final GestureDetector detector;

  SwipeListener(Context context) {
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
                if (vx > 0) {
                  onSwipeRight();
                }
                return true;
              }

              @Override
              public boolean onDoubleTap(MotionEvent event) {
                onDoubleClick();
                return true;
              }
            });
  }

  void onSwipeRight() {}

  void onDoubleClick() {}

  @Override
  public boolean onTouch(View view, MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
