package example.lookalikes;

import android.content.Context;
import android.view.MotionEvent;
import android.widget.FrameLayout;
import android.widget.TextView;

/** Sees every touch, but the long press is that of the book on it. */
final class Shelf extends FrameLayout {
  private int touches;

  Shelf(Context context) {
    super(context);
    addView(new Book(context, this), new LayoutParams(-1, -1));
  }

  @Override
  public boolean dispatchTouchEvent(MotionEvent event) {
    touches++;
    return super.dispatchTouchEvent(event);
  }

  void lend(TextView book) {
    book.setText(touches > 0 ? "Lent" : "Lost");
  }
}
