package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import androidx.recyclerview.widget.RecyclerView;

/** A row's position is kept while it slides away, and goes stale if another row goes first. */
public final class StalePosition extends Activity {
  private static final int SLIDE_MS = 200;

  private Rows rows;
  private RecyclerView list;
  private View touched;
  private float downX;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    rows = Rows.ofFruit();
    list = rows.show(this);
    list.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            downX = event.getX();
            touched = list.findChildViewUnder(downX, event.getY());
          } else if (event.getActionMasked() == MotionEvent.ACTION_UP
              && touched != null
              && downX - event.getX() > list.getWidth() / 3f) {
            slideAway(touched);
          }
          return false;
        });
  }

  private void slideAway(View row) {
    int position = list.getChildAdapterPosition(row);
    if (position == RecyclerView.NO_POSITION || !row.isEnabled()) {
      return;
    }
    row.setEnabled(false);
    String item = rows.items.get(position);
    row.animate().alpha(0).setDuration(SLIDE_MS);
    list.postDelayed(
        () -> {
          int index = Twin.FIXED ? rows.items.indexOf(item) : position;
          rows.items.remove(index);
          rows.notifyItemRemoved(index);
        },
        SLIDE_MS);
  }
}
