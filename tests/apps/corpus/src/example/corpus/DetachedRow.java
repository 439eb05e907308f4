package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import android.widget.TextView;
import androidx.recyclerview.widget.ItemTouchHelper;
import androidx.recyclerview.widget.RecyclerView;

/** The list is reloaded under a row that is being swiped, which then reports position -1. */
public final class DetachedRow extends Activity {
  private static final int DATABASE_MS = 150;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Rows rows = Rows.ofFruit();
    RecyclerView list = rows.show(this);
    new ItemTouchHelper(
            new ItemTouchHelper.Callback() {
              @Override
              public int getMovementFlags(RecyclerView view, RecyclerView.ViewHolder row) {
                int position = row.getBindingAdapterPosition();
                if (Twin.FIXED && position == RecyclerView.NO_POSITION) {
                  return 0;
                }
                boolean fromHistory = !rows.items.get(position).isEmpty();
                return makeMovementFlags(
                    0, fromHistory ? ItemTouchHelper.LEFT | ItemTouchHelper.RIGHT : 0);
              }

              @Override
              public boolean onMove(
                  RecyclerView view, RecyclerView.ViewHolder row, RecyclerView.ViewHolder to) {
                return false;
              }

              @Override
              public void onSwiped(RecyclerView.ViewHolder row, int direction) {
                String item = ((TextView) row.itemView).getText().toString();
                list.postDelayed(
                    () -> {
                      rows.items.remove(item);
                      rows.notifyDataSetChanged();
                    },
                    DATABASE_MS);
              }
            })
        .attachToRecyclerView(list);
  }
}
