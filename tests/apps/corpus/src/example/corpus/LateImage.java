package example.corpus;

import android.app.Activity;
import android.graphics.Color;
import android.graphics.drawable.ColorDrawable;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.widget.ImageView;

/** A double tap reads the image before it has loaded. */
public final class LateImage extends Activity {
  private static final int DOWNLOAD_MS = 450;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    ImageView photo = new ImageView(this);
    GestureDetector detector =
        new GestureDetector(
            this,
            new GestureDetector.SimpleOnGestureListener() {
              @Override
              public boolean onDoubleTap(MotionEvent event) {
                if (!Twin.FIXED || photo.getDrawable() != null) {
                  photo.setContentDescription("Width " + photo.getDrawable().getIntrinsicWidth());
                }
                return true;
              }
            });
    photo.setOnTouchListener(
        (view, event) -> {
          detector.onTouchEvent(event);
          return true;
        });
    setContentView(photo);
    new Thread(
            () -> {
              SystemClock.sleep(DOWNLOAD_MS);
              runOnUiThread(() -> photo.setImageDrawable(new ColorDrawable(Color.BLUE)));
            })
        .start();
  }
}
