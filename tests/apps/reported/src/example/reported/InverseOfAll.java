package example.reported;

import android.os.Bundle;
import android.view.ActionMode;
import android.view.Menu;
import android.view.MenuItem;
import android.widget.ListView;
import java.util.ArrayList;
import java.util.List;

/**
 * Inverting a selection of every file leaves none, and Delete still names the first. From
 * https://github.com/TeamAmaze/AmazeFileManager/issues/4328
 */
public class InverseOfAll extends Page {
  private final List<String> files = numbered("File", 1);
  private final List<String> chosen = new ArrayList<>();
  private ListView list;

  @Override
  void build(Bundle saved) {
    list = list(files);
    list.setOnItemLongClickListener(
        (all, row, position, id) -> {
          chosen.clear();
          chosen.add(files.get(position));
          startActionMode(new Selection()).setTitle("1");
          return true;
        });
  }

  private final class Selection implements ActionMode.Callback {
    @Override
    public boolean onCreateActionMode(ActionMode mode, Menu menu) {
      menu.add(0, 1, 0, "Delete").setShowAsAction(MenuItem.SHOW_AS_ACTION_ALWAYS);
      menu.add(0, 2, 0, "Select inverse").setShowAsAction(MenuItem.SHOW_AS_ACTION_NEVER);
      return true;
    }

    @Override
    public boolean onActionItemClicked(ActionMode mode, MenuItem item) {
      if (item.getItemId() == 2) {
        List<String> others = new ArrayList<>(files);
        others.removeAll(chosen);
        chosen.clear();
        chosen.addAll(others);
        mode.setTitle(String.valueOf(chosen.size()));
      } else if (!chosen.isEmpty() || !mended) {
        setTitle("Deleted " + chosen.get(0));
        files.removeAll(chosen);
        changed(list);
        mode.finish();
      }
      return true;
    }

    @Override
    public boolean onPrepareActionMode(ActionMode mode, Menu menu) {
      return false;
    }

    @Override
    public void onDestroyActionMode(ActionMode mode) {}
  }

  /** The twin. */
  public static final class Mended extends InverseOfAll {}
}
