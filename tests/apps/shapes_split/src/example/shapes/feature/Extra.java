package example.shapes.feature;

import android.app.Activity;
import android.view.MotionEvent;

/** The one screen of a feature split of the `shapes` app. */
public final class Extra extends Activity {
  @Override
  public boolean onTouchEvent(MotionEvent event) {
    setTitle("at " + event.getX());
    return true;
  }
}
