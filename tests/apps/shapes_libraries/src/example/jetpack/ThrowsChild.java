package example.jetpack;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;
import androidx.customview.widget.ViewDragHelper;

// gestures: fling drag
// hazards: intercepts
/** Uses the velocity of the release. */
final class ThrowsChild extends FrameLayout {
  private final ViewDragHelper helper;

  ThrowsChild(Context context) {
    super(context);
    helper =
        ViewDragHelper.create(
            this,
            new ViewDragHelper.Callback() {
              @Override
              public boolean tryCaptureView(View child, int pointerId) {
                return true;
              }

              @Override
              public int clampViewPositionHorizontal(View child, int left, int dx) {
                return left;
              }

              @Override
              public void onViewReleased(View child, float vx, float vy) {
                if (vx > 500) {
                  removeView(child);
                }
              }
            });
  }

  @Override
  public boolean onInterceptTouchEvent(MotionEvent event) {
    return helper.shouldInterceptTouchEvent(event);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    helper.processTouchEvent(event);
    return true;
  }
}
