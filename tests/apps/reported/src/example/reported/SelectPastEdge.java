package example.reported;

import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.ListView;
import java.util.List;

/**
 * A long press begins to select the rows under the finger, which then moves where there is none.
 * From https://github.com/nextcloud/notes-android/issues/1308
 */
public class SelectPastEdge extends Page {
  private final List<String> notes = numbered("Note", 4);
  private boolean isSelecting;

  @Override
  void build(Bundle saved) {
    ListView list = list(notes);
    list.setOnItemLongClickListener((all, row, position, id) -> isSelecting = true);
    list.setOnTouchListener(
        (view, event) -> {
          if (event.getActionMasked() != MotionEvent.ACTION_MOVE) {
            isSelecting = false;
          } else if (isSelecting) {
            int position = list.pointToPosition((int) event.getX(), (int) event.getY());
            if (position >= 0 || !mended) {
              setTitle("Up to " + notes.get(position));
            }
          }
          return isSelecting;
        });
  }

  /** The twin. */
  public static final class Mended extends SelectPastEdge {}
}
