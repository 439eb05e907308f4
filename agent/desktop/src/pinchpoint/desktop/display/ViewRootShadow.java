package pinchpoint.desktop.display;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import java.util.List;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowViewRootImpl;
import org.robolectric.util.reflector.Accessor;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import pinchpoint.desktop.process.VirtualClock;
import pinchpoint.desktop.surfaces.WindowContent;
import pinchpoint.desktop.surfaces.WindowNodes;
import pinchpoint.desktop.surfaces.WindowPicture;

/** Records a window's frames. Android's own drawing gives up, as the window has no surface. */
@Implements(ViewRootImpl.class)
public class ViewRootShadow extends ShadowViewRootImpl {
  @ForType(ViewRootImpl.class)
  interface Root {
    @Accessor("mAttachInfo")
    Object getAttachInfo();

    @Accessor("mDirty")
    Rect getDirty();

    @Accessor("mIsAnimating")
    void setAnimating(boolean animating);

    @Direct
    void setWindowStopped(boolean stopped);
  }

  @ForType(className = "android.view.View$AttachInfo")
  interface AttachInfo {
    @Accessor("mDrawingTime")
    void setDrawingTime(long uptimeMs);

    @Accessor("mViewScrollChanged")
    boolean getScrolled();

    @Accessor("mViewScrollChanged")
    void setScrolled(boolean scrolled);
  }

  @ForType(ViewTreeObserver.class)
  interface Observer {
    void dispatchOnScrollChanged();

    List<Runnable> captureFrameCommitCallbacks();
  }

  private volatile WindowContent content;

  /** Null before the window's first frame. */
  static WindowContent contentOf(View root) {
    ViewRootImpl window = root.getViewRootImpl();
    return window == null ? null : Shadow.<ViewRootShadow>extract(window).content;
  }

  @Implementation
  protected void setWindowStopped(boolean stopped) {
    if (stopped) {
      Compositor.current().beforeLosing(content);
    }
    reflector(Root.class, realObject).setWindowStopped(stopped);
  }

  @Implementation(maxSdk = 27, methodName = "draw")
  protected void drawOnOreo(boolean whole) {
    recordFrame(whole);
  }

  @Implementation(minSdk = 28, maxSdk = 32)
  protected boolean draw(boolean whole) {
    recordFrame(whole);
    return false;
  }

  @Override
  @Implementation(minSdk = 33, maxSdk = 34)
  protected boolean draw(boolean whole, boolean forced) {
    return draw(whole);
  }

  @Override
  @Implementation(minSdk = 35)
  protected boolean draw(
      boolean whole, @ClassName("android.window.SurfaceSyncGroup") Object group, boolean sync) {
    return draw(whole);
  }

  private void recordFrame(boolean whole) {
    View root = realObject.getView();
    Root window = reflector(Root.class, realObject);
    AttachInfo info = reflector(AttachInfo.class, window.getAttachInfo());
    Observer observer = reflector(Observer.class, root.getViewTreeObserver());
    if (info.getScrolled()) {
      info.setScrolled(false);
      observer.dispatchOnScrollChanged();
    }
    root.getViewTreeObserver().dispatchOnDraw();
    Rect dirty = new Rect(window.getDirty());
    if (whole || content == null || content.isFreed()) {
      dirty.set(0, 0, root.getWidth(), root.getHeight());
    }
    // A listener may have removed the window.
    if (dirty.isEmpty() || !root.isAttachedToWindow()) {
      return;
    }
    window.getDirty().setEmpty();
    window.setAnimating(false);
    Compositor.current().noteFrame();
    info.setDrawingTime(VirtualClock.now());
    if (!root.isHardwareAccelerated()) {
      content = WindowPicture.draw(root, dirty, content instanceof WindowPicture old ? old : null);
      return;
    }
    List<Runnable> committed = observer.captureFrameCommitCallbacks();
    content = WindowNodes.record(root);
    if (committed != null) {
      committed.forEach(root::post);
    }
  }
}
