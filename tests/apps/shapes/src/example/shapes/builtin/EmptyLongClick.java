package example.shapes.builtin;

import android.content.Context;
import android.view.View;

// gestures:
// paper: long_click
/** Its long-click listener does nothing. */
final class EmptyLongClick extends View {
  EmptyLongClick(Context context) {
    super(context);
    setOnLongClickListener(view -> true);
  }
}
