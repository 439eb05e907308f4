package pinchpoint.desktop.shadows;

import android.graphics.drawable.RippleDrawable;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowDrawable;

/** A ripple tells the app nothing, yet costs each tap a compiled shader and a dozen frames. */
@Implements(RippleDrawable.class)
public class RippleShadow extends ShadowDrawable {
  @Implementation
  protected void setRippleActive(boolean active) {}

  @Implementation(maxSdk = 27)
  protected void setBackgroundActive(boolean active, boolean focused) {}

  @Implementation(minSdk = 28, maxSdk = 33)
  protected void setBackgroundActive(boolean hovered, boolean focused, boolean pressed) {}

  @Implementation(minSdk = 34)
  protected void setBackgroundActive(
      boolean hovered, boolean focused, boolean pressed, boolean windowFocused) {}
}
