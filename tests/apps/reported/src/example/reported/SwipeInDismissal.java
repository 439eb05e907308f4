package example.reported;

import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.widget.ListView;
import java.util.List;

/**
 * The last row is swiped while another slides out, and is then removed by its old position. From
 * https://github.com/krossovochkin/Android-SwipeToDismiss-RecyclerView/issues/5
 */
public class SwipeInDismissal extends Page {
  private final List<String> items = numbered("Item", 5);
  private float downX;
  private int position;

  @Override
  void build(Bundle saved) {
    ListView list = list(items);
    list.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            downX = event.getX();
            position = list.pointToPosition((int) event.getX(), (int) event.getY());
          } else if (event.getActionMasked() == MotionEvent.ACTION_UP
              && position >= 0
              && Math.abs(event.getX() - downX) > list.getWidth() / 4) {
            dismiss(list, position);
          }
          return false;
        });
  }

  private void dismiss(ListView list, int at) {
    View row = list.getChildAt(at - list.getFirstVisiblePosition());
    if (row != null) {
      row.animate().alpha(0).setDuration(200);
    }
    handler.postDelayed(
        () -> {
          if (row != null) {
            row.setAlpha(1);
          }
          if (at < items.size() || !mended) {
            items.remove(at);
          }
          changed(list);
        },
        400);
  }

  /** The twin. */
  public static final class Mended extends SwipeInDismissal {}
}
