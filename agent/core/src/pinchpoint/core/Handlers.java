package pinchpoint.core;

import android.view.View;
import android.widget.AdapterView;
import android.widget.RatingBar;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.core.Handler.Source;

/** Finds the app code that is attached to a view. */
final class Handlers {
  private Handlers() {}

  static boolean hearsMouse(View view) {
    return AppClass.of(view).hearsMouse()
        || view.isContextClickable()
        || Hidden.hasMouseListener(view);
  }

  /** The view's overrides and listeners. A root view also has its activity's or dialog's. */
  static List<Handler> of(View view) {
    List<Handler> found = new ArrayList<>();
    Handler.add(
        found,
        view,
        Source.OVERRIDE,
        Callback.VIEW_TOUCH,
        Callback.VIEW_DISPATCH,
        Callback.VIEW_INTERCEPT,
        Callback.VIEW_DRAG);
    Hidden.addViewListeners(view, found);
    if (view instanceof AdapterView) {
      AdapterView<?> list = (AdapterView<?>) view;
      Handler.add(found, list.getOnItemClickListener(), Source.LISTENER, Callback.ITEM_CLICK);
      Handler.add(
          found, list.getOnItemLongClickListener(), Source.LISTENER, Callback.ITEM_LONG_CLICK);
    }
    if (view instanceof RatingBar) {
      Object listener = ((RatingBar) view).getOnRatingBarChangeListener();
      Handler.add(found, listener, Source.LISTENER, Callback.RATE);
    }
    if (!(view.getParent() instanceof View)) {
      // A dialog's two callbacks have the same names and shapes as these.
      Handler.add(
          found,
          Windows.ownerOf(view),
          Source.WINDOW,
          Callback.ACTIVITY_TOUCH,
          Callback.ACTIVITY_DISPATCH);
    }
    return found;
  }
}
