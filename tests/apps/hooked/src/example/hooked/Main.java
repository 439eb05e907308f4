package example.hooked;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.ScaleGestureDetector;
import android.view.View;
import android.widget.ImageView;

/** Implements callbacks in each of the ways that the weaver has to recognise. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    View pad = new Pad(this);
    pad.setOnClickListener(new Inheritor());
    pad.setOnLongClickListener(view -> false);
    setContentView(pad);
  }

  /** A view only by way of a framework subclass. */
  static final class Pad extends ImageView {
    private final OwnDetector flings;
    private final ScaleGestureDetector pinches;

    Pad(Context context) {
      super(context);
      flings = new OwnDetector(context);
      pinches = new ScaleGestureDetector(context, new Pinches());
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      Lookalike lookalike = new Lookalike();
      lookalike.onTouchEvent(event);
      lookalike.onClick(this);
      pinches.onTouchEvent(event);
      if (flings.onTouchEvent(event)) {
        return true;
      }
      return super.onTouchEvent(event);
    }
  }

  static final class OwnDetector extends GestureDetector {
    OwnDetector(Context context) {
      super(context, new Flings());
    }
  }

  static final class Flings extends GestureDetector.SimpleOnGestureListener {
    @Override
    public boolean onFling(MotionEvent down, MotionEvent up, float speedX, float speedY) {
      return speedX + speedY != 0;
    }
  }

  static final class Pinches extends ScaleGestureDetector.SimpleOnScaleGestureListener {
    @Override
    public void onScaleEnd(ScaleGestureDetector detector) {}
  }

  /** Supplies the method without implementing the interface. */
  static class Supplier {
    public void onClick(View view) {}
  }

  static final class Inheritor extends Supplier implements View.OnClickListener {}

  /** Has the right names, and is neither a view nor a listener. */
  static final class Lookalike {
    public boolean onTouchEvent(MotionEvent event) {
      return false;
    }

    public void onClick(View view) {}
  }
}
