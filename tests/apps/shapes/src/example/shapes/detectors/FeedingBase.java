package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;

/** Feeds whatever detector its subclass builds. */
abstract class FeedingBase extends View {
  GestureDetector detector;

  FeedingBase(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return detector.onTouchEvent(event);
  }
}
