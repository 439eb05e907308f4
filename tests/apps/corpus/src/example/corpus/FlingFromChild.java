package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.Gravity;
import android.view.MotionEvent;
import android.view.ViewConfiguration;
import android.widget.Button;
import android.widget.FrameLayout;

/** A child takes the first event of a fling, so the detector has none to pass on. */
public final class FlingFromChild extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button marker = new Button(this);
    marker.setText("Marker");
    FrameLayout map = new MapView(this);
    map.addView(
        marker, new FrameLayout.LayoutParams(300, 150, Gravity.TOP | Gravity.CENTER_HORIZONTAL));
    setContentView(map);
  }

  private static final class MapView extends FrameLayout {
    private final GestureDetector detector;
    private float downX;

    MapView(Context context) {
      super(context);
      detector =
          new GestureDetector(
              context,
              new GestureDetector.SimpleOnGestureListener() {
                @Override
                public boolean onFling(MotionEvent first, MotionEvent last, float vx, float vy) {
                  if (!Twin.FIXED || first != null) {
                    setContentDescription("Moved " + Math.abs(last.getX() - first.getX()));
                  }
                  return true;
                }
              });
    }

    @Override
    public boolean onInterceptTouchEvent(MotionEvent event) {
      if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
        downX = event.getX();
      }
      int slop = ViewConfiguration.get(getContext()).getScaledTouchSlop();
      return Math.abs(event.getX() - downX) > slop;
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      detector.onTouchEvent(event);
      return true;
    }
  }
}
