package example.lab;

import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;

/** Notes what the framework's own detectors make of a gesture on a stock view. */
public final class Detectors extends Page {
  @Override
  void build() {
    GestureDetector taps = new GestureDetector(this, new Taps());
    ScaleGestureDetector pinches = new ScaleGestureDetector(this, new Pinches());
    pinches.setQuickScaleEnabled(false);
    View pad = new View(this);
    pad.setId(android.R.id.custom);
    pad.setOnTouchListener(
        (view, event) -> {
          pinches.onTouchEvent(event);
          taps.onTouchEvent(event);
          return true;
        });
    fillWith(pad);
  }

  private static String direction(float dx, float dy) {
    return Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : (dy > 0 ? "down" : "up");
  }

  private final class Taps extends GestureDetector.SimpleOnGestureListener {
    @Override
    public boolean onSingleTapConfirmed(MotionEvent event) {
      note("click");
      return true;
    }

    @Override
    public void onLongPress(MotionEvent event) {
      note("long_click");
    }

    @Override
    public boolean onDoubleTap(MotionEvent event) {
      note("double_tap");
      return true;
    }

    @Override
    public boolean onScroll(MotionEvent first, MotionEvent now, float backX, float backY) {
      if (now.getPointerCount() == 1) {
        note("scroll:" + direction(-backX, -backY));
      }
      return true;
    }

    @Override
    public boolean onFling(MotionEvent first, MotionEvent last, float speedX, float speedY) {
      note("fling:" + direction(speedX, speedY));
      return true;
    }
  }

  private final class Pinches extends ScaleGestureDetector.SimpleOnScaleGestureListener {
    @Override
    public boolean onScale(ScaleGestureDetector pinch) {
      if (pinch.getScaleFactor() != 1) {
        note(pinch.getScaleFactor() > 1 ? "scale:out" : "scale:in");
      }
      return true;
    }
  }
}
