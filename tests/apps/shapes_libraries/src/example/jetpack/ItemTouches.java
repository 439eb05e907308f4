package example.jetpack;

import android.app.Activity;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import androidx.recyclerview.widget.RecyclerView;

// gestures: double_tap
/** Feeds a detector from a list's item touch listener. */
public final class ItemTouches extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    GestureDetector detector =
        new GestureDetector(
            this,
            new SimpleOnGestureListener() {
              @Override
              public boolean onDoubleTap(MotionEvent event) {
                setTitle("twice");
                return true;
              }
            });
    RecyclerView list = Rows.list(this);
    list.addOnItemTouchListener(
        new RecyclerView.SimpleOnItemTouchListener() {
          @Override
          public boolean onInterceptTouchEvent(RecyclerView list, MotionEvent event) {
            detector.onTouchEvent(event);
            return false;
          }
        });
    setContentView(list);
  }
}
