package example.catalogue;

import android.app.Activity;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;

/** Needs an extra to start, and crashes when the first of two fingers lifts and the other moves. */
public final class Detail extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setTitle(getIntent().getStringExtra("title").trim());
    View map = new View(this);
    map.setOnTouchListener(new Tracker());
    setContentView(map);
  }

  private static final class Tracker implements View.OnTouchListener {
    @Override
    public boolean onTouch(View view, MotionEvent event) {
      view.setContentDescription("At " + follow(event));
      return true;
    }

    private static float follow(MotionEvent event) {
      return event.getX(event.findPointerIndex(0));
    }
  }
}
