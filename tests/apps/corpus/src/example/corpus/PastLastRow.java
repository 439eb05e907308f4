package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reordering computes an index past the end when a row is dropped below the last one. */
public final class PastLastRow extends Activity {
  private int carried = -1;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    List<String> items =
        new ArrayList<>(Arrays.asList("Milk", "Eggs", "Rice", "Tea", "Salt", "Oil", "Jam", "Soap"));
    ArrayAdapter<String> adapter =
        new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, items);
    ListView list = new ListView(this);
    list.setAdapter(adapter);
    list.setOnItemLongClickListener(
        (parent, row, position, id) -> {
          carried = position;
          return true;
        });
    list.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
            carried = -1;
          } else if (event.getActionMasked() == MotionEvent.ACTION_UP && carried >= 0) {
            int target = Math.max(0, (int) event.getY() / list.getChildAt(0).getHeight());
            items.add(
                Twin.FIXED ? Math.min(target, items.size() - 1) : target, items.remove(carried));
            adapter.notifyDataSetChanged();
          }
          return false;
        });
    setContentView(list);
  }
}
