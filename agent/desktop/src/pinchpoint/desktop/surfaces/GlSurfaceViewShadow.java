package pinchpoint.desktop.surfaces;

import android.opengl.GLSurfaceView;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;

/** Starts no GL thread, so a renderer and the events queued for it never run. */
@Implements(GLSurfaceView.class)
public class GlSurfaceViewShadow extends SurfaceViewShadow {
  private int renderMode = GLSurfaceView.RENDERMODE_CONTINUOUSLY;

  @Implementation
  protected void setRenderer(GLSurfaceView.Renderer renderer) {
    Marks.neverCalled(renderer, Rule.GPU.at("javax.microedition.khronos"));
  }

  @Implementation
  protected void setRenderMode(int mode) {
    renderMode = mode;
  }

  @Implementation
  protected int getRenderMode() {
    return renderMode;
  }

  @Implementation
  protected void requestRender() {}

  @Implementation
  protected void queueEvent(Runnable event) {}

  @Implementation
  protected void onPause() {}

  @Implementation
  protected void onResume() {}
}
