package example.corpus;

import android.app.Activity;
import android.graphics.Color;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;

/** When the fingers meet, a span of zero makes the scale NaN. */
public final class ZeroSpan extends Activity {
  private float lastSpan;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    View photo = new View(this);
    photo.setBackgroundColor(Color.GRAY);
    FrameLayout frame = new FrameLayout(this);
    frame.addView(photo);
    frame.setOnTouchListener((view, event) -> zoom(photo, event));
    setContentView(frame);
  }

  private boolean zoom(View photo, MotionEvent event) {
    if (event.getPointerCount() == 2) {
      float span = (float) Math.hypot(event.getX(1) - event.getX(0), event.getY(1) - event.getY(0));
      if (event.getActionMasked() == MotionEvent.ACTION_MOVE && (!Twin.FIXED || lastSpan > 0)) {
        photo.setScaleX(Math.max(0.5f, Math.min(photo.getScaleX() * span / lastSpan, 4)));
      }
      lastSpan = span;
    }
    return true;
  }
}
