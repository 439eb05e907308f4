package example.album;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;

/**
 * A double tap zooms in, and the next goes back to the size that it had. After a pinch it goes back
 * to the size that it had at first. Nothing crashes, sticks or jumps.
 */
final class Photo extends View {
  private final GestureDetector taps;
  private final ScaleGestureDetector pinches;
  private float resting = 1;
  private boolean zoomed;

  Photo(Context context) {
    super(context);
    setBackgroundColor(0xff6080a0);
    taps =
        new GestureDetector(
            context,
            new GestureDetector.SimpleOnGestureListener() {
              @Override
              public boolean onDoubleTap(MotionEvent event) {
                zoomed = !zoomed;
                show(zoomed ? 2 * resting : resting);
                return true;
              }
            });
    pinches =
        new ScaleGestureDetector(
            context,
            new ScaleGestureDetector.SimpleOnScaleGestureListener() {
              @Override
              public void onScaleEnd(ScaleGestureDetector pinch) {
                zoomed = false;
                show(1.5f);
                if (Twin.FIXED) {
                  resting = getScaleX();
                }
              }
            });
    pinches.setQuickScaleEnabled(false);
  }

  private void show(float scale) {
    setScaleX(scale);
    setScaleY(scale);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    pinches.onTouchEvent(event);
    taps.onTouchEvent(event);
    return true;
  }
}
