package pinchpoint.desktop.display;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.content.res.Resources;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.util.DisplayMetrics;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowViewRootImpl;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.reflector.Accessor;
import org.robolectric.util.reflector.ForType;
import pinchpoint.core.Windows;
import pinchpoint.desktop.process.VirtualClock;
import pinchpoint.desktop.surfaces.WindowPicture;

/** The window manager's part: gives windows focus, has them drawn and composes them. */
public final class Display {
  @ForType(ViewRootImpl.class)
  interface Root {
    @Accessor("mAttachInfo")
    Object getAttachInfo();

    @Accessor("mDirty")
    Rect getDirty();

    boolean ensureTouchModeLocally(boolean inTouchMode);
  }

  @ForType(className = "android.view.View$AttachInfo")
  interface AttachInfo {
    @Accessor("mDrawingTime")
    void setDrawingTime(long uptimeMs);
  }

  private record Layer(WindowPicture picture, Rect frame, float dim) {}

  private final Map<View, WindowPicture> pictures = new IdentityHashMap<>();
  private volatile List<Layer> layers = List.of();
  private View focused;
  private boolean inTouchMode = true;
  private long lastDrawMs;

  /** Returns whether this may have given the app more to do. Main thread only. */
  public boolean refresh() {
    boolean focusMoved = moveFocus();
    // One frame an instant, or a view that invalidates itself while drawing would never stop.
    if (lastDrawMs == VirtualClock.now()) {
      return focusMoved;
    }
    boolean drew = false;
    List<View> roots = Windows.visible();
    List<Layer> drawn = new ArrayList<>();
    for (View root : roots) {
      if (needsDrawing(root)) {
        pictures.put(root, draw(root));
        lastDrawMs = VirtualClock.now();
        drew = true;
      }
      LayoutParams params = Windows.paramsOf(root);
      float dim = (params.flags & LayoutParams.FLAG_DIM_BEHIND) != 0 ? params.dimAmount : 0;
      if (pictures.containsKey(root)) {
        drawn.add(new Layer(pictures.get(root), Windows.frameOf(root), dim));
      }
    }
    pictures.keySet().retainAll(roots);
    // Between two activities there is nothing to show; a crash there keeps the last picture.
    if (!drawn.isEmpty()) {
      layers = drawn;
    }
    return focusMoved || drew;
  }

  /** Has every window fit itself to the screen again. */
  public static void resizeWindows() {
    for (View root :
        ReflectionHelpers.<List<View>>getField(WindowManagerGlobal.getInstance(), "mViews")) {
      if (root.getViewRootImpl() != null) {
        shadowOf(root).callDispatchResized();
      }
    }
  }

  /** Any thread. */
  public byte[] screenshot() {
    DisplayMetrics screen = Resources.getSystem().getDisplayMetrics();
    Bitmap bitmap =
        Bitmap.createBitmap(screen.widthPixels, screen.heightPixels, Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    canvas.drawColor(Color.BLACK);
    for (Layer layer : layers) {
      canvas.drawARGB(Math.round(layer.dim * 255), 0, 0, 0);
      layer.picture.replay(canvas, layer.frame);
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    bitmap.compress(Bitmap.CompressFormat.PNG, 100, png);
    bitmap.recycle();
    return png.toByteArray();
  }

  private boolean moveFocus() {
    if (focused != null && focused.isAttachedToWindow()) {
      inTouchMode = focused.isInTouchMode();
    }
    View top = Windows.focusable();
    if (top == focused) {
      return false;
    }
    if (focused != null && focused.getViewRootImpl() != null) {
      shadowOf(focused).callWindowFocusChanged(false);
    }
    if (top != null && top.getViewRootImpl() != null) {
      shadowOf(top).callWindowFocusChanged(true);
      // Touch mode is the device's, and another window may have left or entered it.
      reflector(Root.class, top.getViewRootImpl()).ensureTouchModeLocally(inTouchMode);
    }
    focused = top;
    return true;
  }

  private static ShadowViewRootImpl shadowOf(View root) {
    return Shadow.extract(root.getViewRootImpl());
  }

  private boolean needsDrawing(View root) {
    ViewRootImpl window = root.getViewRootImpl();
    return window != null
        && !window.mTraversalScheduled
        && root.getWidth() > 0
        && root.getHeight() > 0
        && (!pictures.containsKey(root) || !dirtyArea(window).isEmpty());
  }

  /** What ViewRootImpl.draw does, which gives up here because the window has no surface. */
  private WindowPicture draw(View root) {
    ViewRootImpl window = root.getViewRootImpl();
    reflector(AttachInfo.class, reflector(Root.class, window).getAttachInfo())
        .setDrawingTime(VirtualClock.now());
    root.getViewTreeObserver().dispatchOnDraw();
    Rect dirty = new Rect(dirtyArea(window));
    dirtyArea(window).setEmpty();
    return WindowPicture.draw(root, dirty, pictures.get(root));
  }

  private static Rect dirtyArea(ViewRootImpl window) {
    return reflector(Root.class, window).getDirty();
  }
}
