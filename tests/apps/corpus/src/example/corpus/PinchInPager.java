package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import androidx.viewpager.widget.ViewPager;

/** Below its least zoom a photo hands the touch back to a pager that missed a finger lifting. */
public final class PinchInPager extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    ViewPager pager = new ViewPager(this);
    pager.setAdapter(new Pages(() -> new Photo(this)));
    setContentView(pager);
  }

  private static final class Photo extends View {
    private final ScaleGestureDetector detector;
    private float zoom;

    Photo(Context context) {
      super(context);
      detector =
          new ScaleGestureDetector(
              context,
              new ScaleGestureDetector.SimpleOnScaleGestureListener() {
                @Override
                public boolean onScale(ScaleGestureDetector pinch) {
                  zoom *= pinch.getScaleFactor();
                  return true;
                }
              });
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
        zoom = 1;
      }
      detector.onTouchEvent(event);
      if (event.getActionMasked() == MotionEvent.ACTION_POINTER_DOWN) {
        getParent().requestDisallowInterceptTouchEvent(true);
      } else if (zoom < 1 && event.getPointerCount() == 1 && !Twin.FIXED) {
        getParent().requestDisallowInterceptTouchEvent(false);
      }
      return true;
    }
  }
}
