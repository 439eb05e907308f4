package example.corpus;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.Button;
import android.widget.FrameLayout;

/** The result of findPointerIndex is used without a check for -1. */
public final class MissingPointer extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button article = new Button(this);
    article.setText("Article");
    FrameLayout frame = new SwipeBack(this);
    frame.addView(article);
    setContentView(frame);
  }

  private static final class SwipeBack extends FrameLayout {
    private int activeId;
    private float startX;

    SwipeBack(Context context) {
      super(context);
    }

    @Override
    public boolean onInterceptTouchEvent(MotionEvent event) {
      if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
        activeId = event.getPointerId(0);
        startX = event.getX();
      } else if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
        int index = event.findPointerIndex(activeId);
        if (Twin.FIXED && index < 0) {
          return false;
        }
        return event.getX(index) - startX > getWidth() / 2f;
      }
      return false;
    }
  }
}
