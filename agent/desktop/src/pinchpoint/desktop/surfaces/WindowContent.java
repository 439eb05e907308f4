package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.graphics.Rect;

/** What a window has drawn. Replaying it runs no app code. */
public interface WindowContent {
  void replay(Canvas screen, Rect frame);

  /** Android frees the display lists of a window that is stopped or removed. */
  default boolean isFreed() {
    return false;
  }
}
