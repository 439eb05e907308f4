package example.shapes.builtin;

import android.content.Context;
import android.view.DragEvent;
import android.view.View;

// gestures: drag
/** Receives drag and drop. */
final class DropTarget extends View {
  DropTarget(Context context) {
    super(context);
  }

  @Override
  public boolean onDragEvent(DragEvent event) {
    setAlpha(event.getX());
    return true;
  }
}
