package example.jetpack;

import android.content.Context;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;
import androidx.customview.widget.ViewDragHelper;

// gestures: scroll drag
// paper: scroll fling drag
// hazards: intercepts
/** The detector's callback does nothing but give the answer that lets the helper take over. */
final class DragsIfSideways extends FrameLayout {
  private final ViewDragHelper helper;
  private final GestureDetector detector;

  DragsIfSideways(Context context) {
    super(context);
    helper =
        ViewDragHelper.create(
            this,
            new ViewDragHelper.Callback() {
              @Override
              public boolean tryCaptureView(View child, int pointerId) {
                return pointerId == 0;
              }
            });
    detector =
        new GestureDetector(
            context,
            new SimpleOnGestureListener() {
              @Override
              public boolean onScroll(MotionEvent down, MotionEvent move, float dx, float dy) {
                return Math.abs(dx) > Math.abs(dy);
              }
            });
  }

  @Override
  public boolean onInterceptTouchEvent(MotionEvent event) {
    return helper.shouldInterceptTouchEvent(event) && detector.onTouchEvent(event);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    helper.processTouchEvent(event);
    return true;
  }
}
