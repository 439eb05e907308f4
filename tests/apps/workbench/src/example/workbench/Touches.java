package example.workbench;

import android.app.Activity;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.Matrix;
import android.os.Bundle;
import android.view.Gravity;
import android.view.MotionEvent;
import android.view.VelocityTracker;
import android.view.View;
import android.widget.Button;
import android.widget.FrameLayout;
import android.widget.ImageView;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A pad on which one finger moves a photo, and two scale and turn it. */
public class Touches extends Activity {
  private ImageView photo;
  private TextView status;
  private MotionEvent first;
  private VelocityTracker tracker;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    status = new TextView(this);
    status.setId(android.R.id.message);
    status.setText(getIntent().getStringExtra("greeting"));
    Bitmap picture = Bitmap.createBitmap(100, 100, Bitmap.Config.ARGB_8888);
    picture.eraseColor(Color.BLUE);
    photo = new ImageView(this);
    photo.setContentDescription("Photo");
    photo.setImageBitmap(picture);
    photo.setScaleType(ImageView.ScaleType.MATRIX);
    FrameLayout pad = new FrameLayout(this);
    pad.setContentDescription("Pad");
    pad.addView(photo, new FrameLayout.LayoutParams(200, 200, Gravity.CENTER));
    pad.setOnTouchListener((view, event) -> follow(event));
    Button fill = new Button(this);
    fill.setText("Fill");
    fill.setOnClickListener(this::fill);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(pad, 800, 1400);
    column.addView(fill);
    column.addView(status);
    setContentView(column);
  }

  private void fill(View button) {
    Matrix twice = new Matrix();
    twice.setScale(2, 2);
    photo.setImageMatrix(twice);
  }

  private boolean follow(MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      tracker = VelocityTracker.obtain();
    }
    tracker.addMovement(event);
    if (action == MotionEvent.ACTION_DOWN || action == MotionEvent.ACTION_POINTER_DOWN) {
      first = MotionEvent.obtain(event);
    } else if (action == MotionEvent.ACTION_CANCEL) {
      status.setText("cancelled");
    } else if (action == MotionEvent.ACTION_UP && first.getPointerCount() == 1) {
      tracker.computeCurrentVelocity(1000);
      status.setText(
          "speed " + Math.round(Math.hypot(tracker.getXVelocity(), tracker.getYVelocity())));
    } else if (action == MotionEvent.ACTION_MOVE && first.getPointerCount() == 1) {
      photo.setTranslationX(event.getX() - first.getX());
      photo.setTranslationY(event.getY() - first.getY());
    } else if (action == MotionEvent.ACTION_MOVE && event.getPointerCount() == 2) {
      photo.setScaleX((float) (span(event) / span(first)));
      photo.setScaleY(photo.getScaleX());
      photo.setRotation((float) Math.toDegrees(tilt(event) - tilt(first)));
      int x = Math.round(event.getX(0) + event.getX(1)) / 2;
      status.setText("about " + x + " " + Math.round(event.getY(0) + event.getY(1)) / 2);
    }
    return true;
  }

  private static double span(MotionEvent event) {
    return Math.hypot(event.getX(1) - event.getX(0), event.getY(1) - event.getY(0));
  }

  private static double tilt(MotionEvent event) {
    return Math.atan2(event.getY(1) - event.getY(0), event.getX(1) - event.getX(0));
  }
}
