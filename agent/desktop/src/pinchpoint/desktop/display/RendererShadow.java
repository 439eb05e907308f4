package pinchpoint.desktop.display;

import android.graphics.HardwareRenderer;
import android.graphics.RenderNode;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowNativeHardwareRenderer;

/** A window's own renderer never draws, so it is given no work ahead of a frame. */
@Implements(value = HardwareRenderer.class, minSdk = 29, callNativeMethodsByDefault = true)
public class RendererShadow extends ShadowNativeHardwareRenderer {
  @Implementation
  protected void notifyFramePending() {}

  @Implementation
  protected void buildLayer(RenderNode node) {}

  @Implementation
  protected void registerAnimatingRenderNode(RenderNode node) {
    node.endAllAnimators();
  }
}
