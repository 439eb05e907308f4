package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.Button;
import androidx.viewpager.widget.ViewPager;

/** A pager withholds three-finger events from its superclass, which keeps a stale pointer id. */
public final class PickyPager extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    ViewPager pager = new Pager(this);
    pager.setAdapter(
        new Pages(
            () -> {
              Button slide = new Button(this);
              slide.setText("Slide");
              return slide;
            }));
    setContentView(pager);
  }

  private static final class Pager extends ViewPager {
    Pager(Context context) {
      super(context);
    }

    @Override
    public boolean onInterceptTouchEvent(MotionEvent event) {
      boolean isMove = event.getActionMasked() == MotionEvent.ACTION_MOVE;
      if (event.getPointerCount() > 2 && (isMove || !Twin.FIXED)) {
        return false;
      }
      return super.onInterceptTouchEvent(event);
    }
  }
}
