package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;

/** A rotation detector reads the second pointer after it has gone. */
public final class LostSecondFinger extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(new Dial(this));
  }

  private static final class Dial extends View {
    private boolean twisting;
    private double angle;

    Dial(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      switch (event.getActionMasked()) {
        case MotionEvent.ACTION_POINTER_DOWN:
          twisting = true;
          break;
        case MotionEvent.ACTION_MOVE:
          if (twisting && (!Twin.FIXED || event.getPointerCount() > 1)) {
            angle = Math.atan2(event.getY(1) - event.getY(0), event.getX(1) - event.getX(0));
            setContentDescription("Turned by " + Math.round(Math.abs(Math.toDegrees(angle))));
          }
          break;
        case MotionEvent.ACTION_UP:
        case MotionEvent.ACTION_CANCEL:
          twisting = false;
          break;
        default:
          break;
      }
      return true;
    }
  }
}
