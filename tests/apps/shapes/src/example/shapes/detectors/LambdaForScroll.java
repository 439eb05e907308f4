package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;

// gestures: scroll
/** Its listener is a lambda, which R8 merges with those of other classes. */
final class LambdaForScroll extends View {
  LambdaForScroll(Context context) {
    super(context);
    GestureDetector detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                scrollBy(0, (int) dy);
                return true;
              }
            });
    setOnTouchListener((view, event) -> detector.onTouchEvent(event));
  }
}
