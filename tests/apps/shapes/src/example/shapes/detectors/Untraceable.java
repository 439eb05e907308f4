package example.shapes.detectors;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;

// gestures: click long_click double_tap scroll fling scale
/** The detector comes out of a tag. */
final class Untraceable extends View {
  Untraceable(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    return ((GestureDetector) getTag()).onTouchEvent(event);
  }
}
