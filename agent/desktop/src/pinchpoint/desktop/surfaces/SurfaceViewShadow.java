package pinchpoint.desktop.surfaces;

import android.graphics.Canvas;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowView;
import org.robolectric.util.reflector.Accessor;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;

/** SurfaceView's own code decides when a surface is due; this one supplies it. */
@Implements(SurfaceView.class)
public class SurfaceViewShadow extends ShadowView {
  @ForType(SurfaceView.class)
  interface State {
    @Accessor("mHaveFrame")
    boolean getHasFrame();

    @Accessor("mRequestedVisible")
    boolean getShown();
  }

  @RealObject private SurfaceView view;
  private PictureHolder holder;

  @Implementation
  protected SurfaceHolder getHolder() {
    return holder();
  }

  @Implementation
  protected void updateSurface() {
    State state = Reflector.reflector(State.class, view);
    if (state.getHasFrame()) {
      holder().update(state.getShown());
    }
  }

  /** Called for a view that draws nothing itself, too. */
  @Implementation
  protected void dispatchDraw(Canvas canvas) {
    holder().surface.showOn(canvas);
  }

  private synchronized PictureHolder holder() {
    if (holder == null) {
      holder = new PictureHolder(view);
    }
    return holder;
  }
}
