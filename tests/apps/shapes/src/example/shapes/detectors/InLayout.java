package example.shapes.detectors;

import android.content.Context;
import android.util.AttributeSet;
import android.view.View;

// gestures: double_tap
/** Has no handler of its own. Only the layout says that it is the view with the id `photo`. */
public final class InLayout extends View {
  public InLayout(Context context, AttributeSet attributes) {
    super(context, attributes);
  }
}
