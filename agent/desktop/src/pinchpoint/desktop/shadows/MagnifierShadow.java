package pinchpoint.desktop.shadows;

import android.widget.Magnifier;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The loupe over a text handle copies from the window's surface, and there is none. */
@Implements(Magnifier.class)
public class MagnifierShadow {
  @Implementation
  protected void show(float sourceX, float sourceY) {}

  @Implementation
  protected void show(float sourceX, float sourceY, float centerX, float centerY) {}
}
