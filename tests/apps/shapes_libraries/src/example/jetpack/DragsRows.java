package example.jetpack;

import android.app.Activity;
import android.os.Bundle;
import androidx.recyclerview.widget.ItemTouchHelper;
import androidx.recyclerview.widget.RecyclerView;
import androidx.recyclerview.widget.RecyclerView.ViewHolder;

// gestures: long_click drag
// paper: long_click scroll fling drag
// hazards: list_position
/** Its rows can be reordered. */
public final class DragsRows extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    RecyclerView list = Rows.list(this);
    new ItemTouchHelper(
            new ItemTouchHelper.Callback() {
              @Override
              public int getMovementFlags(RecyclerView list, ViewHolder row) {
                return makeMovementFlags(ItemTouchHelper.UP | ItemTouchHelper.DOWN, 0);
              }

              @Override
              public boolean onMove(RecyclerView list, ViewHolder from, ViewHolder to) {
                setTitle("moved");
                return true;
              }

              @Override
              public void onSwiped(ViewHolder row, int direction) {}
            })
        .attachToRecyclerView(list);
    setContentView(list);
  }
}
