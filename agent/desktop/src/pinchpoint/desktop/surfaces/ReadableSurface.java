package pinchpoint.desktop.surfaces;

import android.graphics.Bitmap;
import android.view.Surface;

/** A surface that PixelCopy can read. */
public abstract class ReadableSurface extends Surface {
  /** A new bitmap of the last frame, or null if there has been none. */
  public abstract Bitmap read();
}
