package example.jetpack;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;
import androidx.customview.widget.ViewDragHelper;

// gestures: drag
// paper: fling drag
// hazards: intercepts
/** Ignores the velocity of the release. */
final class DragsChild extends FrameLayout {
  private final ViewDragHelper helper;

  DragsChild(Context context) {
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
                child.setAlpha(1);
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
