package example.shapes.handwritten;

import android.content.Context;
import android.view.MotionEvent;
import android.view.View;

// gestures: click scroll
// paper: scroll scale
/** Hands its events to native code. */
final class Escapes extends View {
  Escapes(Context context) {
    super(context);
  }

  private static native void handle(MotionEvent event);

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    handle(event);
    return true;
  }
}
