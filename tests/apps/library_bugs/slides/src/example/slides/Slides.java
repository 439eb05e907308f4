package example.slides;

import android.app.Activity;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.MotionEvent;
import com.davemorrissey.labs.subscaleview.ImageSource;
import com.davemorrissey.labs.subscaleview.SubsamplingScaleImageView;

/** Zoomable slides. A swipe up or down turns to the next or the previous one. */
public class Slides extends Activity {
  private static final int[] COLORS = {Color.RED, Color.GREEN, Color.BLUE};
  private static final int TURN_DP = 80;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    show(0);
  }

  private void show(int index) {
    Bitmap picture = Bitmap.createBitmap(400, 300, Bitmap.Config.RGB_565);
    picture.eraseColor(COLORS[index]);
    SubsamplingScaleImageView slide = new SubsamplingScaleImageView(this);
    slide.setImage(ImageSource.bitmap(picture));
    slide.setPanEnabled(false);
    GestureDetector swipes = new GestureDetector(this, new Turning(index));
    slide.setOnTouchListener((view, event) -> swipes.onTouchEvent(event));
    setContentView(slide);
  }

  private class Turning extends GestureDetector.SimpleOnGestureListener {
    private final int index;

    Turning(int index) {
      this.index = index;
    }

    @Override
    public boolean onScroll(MotionEvent down, MotionEvent now, float dx, float dy) {
      float travel = down.getY() - now.getY();
      if (Math.abs(travel) > TURN_DP * getResources().getDisplayMetrics().density) {
        show(Math.floorMod(index + (travel > 0 ? 1 : -1), COLORS.length));
      }
      // The slide needs every event too, for its zoom.
      return false;
    }
  }
}
