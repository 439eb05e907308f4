package io.pinchpoint.doctor;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import java.util.function.Consumer;

/** Tells what Android's own detectors make of each gesture. */
final class Pad extends View {
  private final Consumer<String> note;
  private final GestureDetector taps;
  private final ScaleGestureDetector pinches;
  private boolean severalFingers;

  Pad(Context context, Consumer<String> note) {
    super(context);
    this.note = note;
    taps = new GestureDetector(context, new Taps());
    pinches = new ScaleGestureDetector(context, new Pinches());
    pinches.setQuickScaleEnabled(false);
    setContentDescription("Pad");
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    boolean continues = event.getActionMasked() != MotionEvent.ACTION_DOWN;
    severalFingers = event.getPointerCount() > 1 || severalFingers && continues;
    pinches.onTouchEvent(event);
    taps.onTouchEvent(event);
    return true;
  }

  @Override
  public boolean onGenericMotionEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_SCROLL) {
      note.accept("wheel");
    }
    return true;
  }

  private boolean oneFingerDid(String gesture) {
    if (!severalFingers) {
      note.accept(gesture);
    }
    return true;
  }

  private final class Taps extends GestureDetector.SimpleOnGestureListener {
    @Override
    public boolean onSingleTapConfirmed(MotionEvent event) {
      return oneFingerDid("click");
    }

    @Override
    public void onLongPress(MotionEvent event) {
      oneFingerDid("long_click");
    }

    @Override
    public boolean onDoubleTap(MotionEvent event) {
      return oneFingerDid("double_tap");
    }

    @Override
    public boolean onScroll(MotionEvent first, MotionEvent now, float backX, float backY) {
      return oneFingerDid("scroll");
    }

    @Override
    public boolean onFling(MotionEvent first, MotionEvent last, float speedX, float speedY) {
      return oneFingerDid("fling");
    }
  }

  private final class Pinches extends ScaleGestureDetector.SimpleOnScaleGestureListener {
    @Override
    public boolean onScale(ScaleGestureDetector pinch) {
      note.accept("scale");
      return true;
    }
  }
}
