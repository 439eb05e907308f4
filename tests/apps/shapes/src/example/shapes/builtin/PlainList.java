package example.shapes.builtin;

import android.content.Context;
import android.widget.ListView;

// gestures: scroll fling
// hazards: intercepts
/** Has only what it inherits. */
final class PlainList extends ListView {
  PlainList(Context context) {
    super(context);
  }
}
