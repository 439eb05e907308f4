package example.claims;

import android.content.Context;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;

/** Handles flings and double taps. Its other override is empty. */
final class Pager extends View {
  private final GestureDetector detector;
  private int page;

  Pager(Context context) {
    super(context);
    detector = new GestureDetector(context, new Turns());
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    detector.onTouchEvent(event);
    return true;
  }

  private final class Turns extends GestureDetector.SimpleOnGestureListener {
    @Override
    public boolean onFling(MotionEvent first, MotionEvent last, float speedX, float speedY) {
      setContentDescription("page " + ++page);
      return true;
    }

    @Override
    public boolean onDoubleTap(MotionEvent event) {
      setContentDescription("cover");
      return true;
    }

    @Override
    public void onLongPress(MotionEvent event) {}
  }
}
