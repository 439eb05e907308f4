package pinchpoint.desktop.graphics;

import android.graphics.Canvas;
import android.graphics.drawable.AnimatedVectorDrawable;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowNativeAnimatedVectorDrawable;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;

/** Animates on the main thread. The render thread runs for screenshots only, and off our clock. */
@Implements(value = AnimatedVectorDrawable.class, callNativeMethodsByDefault = true)
public class AnimatedVectorShadow extends ShadowNativeAnimatedVectorDrawable {
  @ForType(AnimatedVectorDrawable.class)
  interface Real {
    void fallbackOntoUI();

    @Direct
    void draw(Canvas canvas);
  }

  @Implementation
  protected void draw(Canvas canvas) {
    Real real = Reflector.reflector(Real.class, realAnimatedVectorDrawable);
    if (canvas.isHardwareAccelerated()) {
      real.fallbackOntoUI();
    }
    real.draw(canvas);
  }
}
