package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import androidx.recyclerview.widget.ItemTouchHelper;
import androidx.recyclerview.widget.RecyclerView;

/** The positions of a header and a footer are taken for indexes into the data. */
public final class PastFooter extends Activity {

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Rows rows = new Framed();
    new ItemTouchHelper(
            new ItemTouchHelper.SimpleCallback(ItemTouchHelper.UP | ItemTouchHelper.DOWN, 0) {
              @Override
              public int getDragDirs(RecyclerView view, RecyclerView.ViewHolder row) {
                return isData(row) ? super.getDragDirs(view, row) : 0;
              }

              @Override
              public boolean onMove(
                  RecyclerView view, RecyclerView.ViewHolder row, RecyclerView.ViewHolder to) {
                if (to.getBindingAdapterPosition() == 0 || (Twin.FIXED && !isData(to))) {
                  return false;
                }
                int from = row.getBindingAdapterPosition();
                int target = to.getBindingAdapterPosition();
                rows.items.add(target - 1, rows.items.remove(from - 1));
                rows.notifyItemMoved(from, target);
                return true;
              }

              @Override
              public void onSwiped(RecyclerView.ViewHolder row, int direction) {}

              private boolean isData(RecyclerView.ViewHolder row) {
                int position = row.getBindingAdapterPosition();
                return position > 0 && position <= rows.items.size();
              }
            })
        .attachToRecyclerView(rows.show(this));
  }

  private static final class Framed extends Rows {
    Framed() {
      super("Apple", "Banana", "Cherry");
    }

    @Override
    String labelAt(int position) {
      return position == 0
          ? "Header"
          : position > items.size() ? "Footer" : items.get(position - 1);
    }

    @Override
    public int getItemCount() {
      return items.size() + 2;
    }
  }
}
