package example.jetpack;

import android.app.Activity;
import android.os.Bundle;
import androidx.recyclerview.widget.ItemTouchHelper;
import androidx.recyclerview.widget.RecyclerView;
import androidx.recyclerview.widget.RecyclerView.ViewHolder;

// gestures: scroll fling
// paper: long_click scroll fling drag
// hazards: list_position
/** Its rows can be swiped away. */
public final class SwipesRows extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    RecyclerView list = Rows.list(this);
    new ItemTouchHelper(
            new ItemTouchHelper.SimpleCallback(0, ItemTouchHelper.LEFT) {

              @Override
              public boolean onMove(RecyclerView list, ViewHolder from, ViewHolder to) {
                return false;
              }

              @Override
              public void onSwiped(ViewHolder row, int direction) {
                setTitle("swiped " + direction);
              }
            })
        .attachToRecyclerView(list);
    setContentView(list);
  }
}
