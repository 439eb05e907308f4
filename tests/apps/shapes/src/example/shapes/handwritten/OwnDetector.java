package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: multi_touch
// paper: scroll scale multi_touch
// hazards: pointer_index
/** Hands a copy of each event to a detector of the app's own. */
final class OwnDetector extends View {
  private final TwistDetector detector = new TwistDetector(twist -> setRotation(twist.degrees()));

  OwnDetector(Context context) {
    super(context);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    MotionEvent copy = MotionEvent.obtain(event);
    detector.feed(copy);
    copy.recycle();
    return true;
  }

  private interface Listener {
    void onTwist(TwistDetector twist);
  }

  private static final class TwistDetector {
    private final Listener listener;
    private float dx;
    private float dy;

    TwistDetector(Listener listener) {
      this.listener = listener;
    }

    void feed(MotionEvent event) {
      if (event.getActionMasked() == MotionEvent.ACTION_MOVE && event.getPointerCount() >= 2) {
        dx = event.getX(1) - event.getX(0);
        dy = event.getY(1) - event.getY(0);
        listener.onTwist(this);
      }
    }

    float degrees() {
      return (float) Math.toDegrees(Math.atan2(dy, dx));
    }
  }
}
