package example.shapes.builtin;

import android.content.Context;
import android.view.View;

// gestures: long_click drag
// paper: long_click
/** A long click starts drag and drop. */
final class DragSource extends View {
  DragSource(Context context) {
    super(context);
    setOnLongClickListener(view -> startDragAndDrop(null, new DragShadowBuilder(view), null, 0));
  }
}
