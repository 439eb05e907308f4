package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import androidx.recyclerview.widget.RecyclerView;

/** A swipe that meets no row uses position -1 as an index. */
public final class EmptyList extends Activity {
  private float downX;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Rows rows = new Rows();
    RecyclerView list = rows.show(this);
    list.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            downX = event.getX();
          } else if (event.getActionMasked() == MotionEvent.ACTION_UP
              && Math.abs(event.getX() - downX) > list.getWidth() / 3f) {
            View row = list.findChildViewUnder(downX, event.getY());
            dismiss(
                rows, row == null ? RecyclerView.NO_POSITION : list.getChildAdapterPosition(row));
          }
          return false;
        });
  }

  private static void dismiss(Rows rows, int position) {
    if (!Twin.FIXED || position != RecyclerView.NO_POSITION) {
      rows.items.remove(position);
      rows.notifyItemRemoved(position);
    }
  }
}
