package pinchpoint.desktop.display;

import android.content.res.Resources;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.util.DisplayMetrics;
import android.util.Size;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.core.Windows;
import pinchpoint.desktop.surfaces.Pixels;
import pinchpoint.desktop.surfaces.WindowContent;

/** Stacks what the windows have drawn. It makes pixels only when somebody wants to see them. */
final class Compositor {
  private record Layer(WindowContent content, Rect frame, float dim) {}

  /** The report's pictures are about this small, and cost a fraction of a whole one. */
  private static final int SMALL_SIDE_PX = 360;

  private static volatile Compositor current = new Compositor();

  private volatile List<Layer> layers = List.of();
  private volatile boolean lightBehindBar;

  /** What was last on the screen, for a crash that comes while no window is. */
  private Bitmap kept;

  private Size keptScreen;
  private volatile boolean keptIsStale;

  private Compositor() {}

  static Compositor current() {
    return current;
  }

  static Compositor restart() {
    current.keep(null);
    current = new Compositor();
    return current;
  }

  /** Main thread only. */
  void stack(List<View> roots) {
    List<Layer> drawn = new ArrayList<>();
    for (View root : roots) {
      LayoutParams params = Windows.paramsOf(root);
      float dim = (params.flags & LayoutParams.FLAG_DIM_BEHIND) != 0 ? params.dimAmount : 0;
      WindowContent content = ViewRootShadow.contentOf(root);
      if (content != null && !content.isFreed()) {
        drawn.add(new Layer(content, Windows.frameOf(root), dim));
      }
    }
    // Between two activities there is nothing to show; a crash there keeps the last picture.
    if (!drawn.isEmpty()) {
      keptIsStale |= !drawn.equals(layers);
      layers = drawn;
      lightBehindBar = SystemBars.PRESENT && SystemBars.isLightBehind(roots);
    }
  }

  void noteFrame() {
    keptIsStale = true;
  }

  /** Makes the pixels while it still can, if this content is all that the screen has. */
  void beforeLosing(WindowContent content) {
    if (layers.size() == 1 && layers.get(0).content.equals(content)) {
      keepIfStale(true);
    }
  }

  /** Crashes are far more common here than between two activities, so this picture is whole. */
  void beforeLosingAll() {
    keepIfStale(false);
  }

  synchronized byte[] screenshot(boolean small) {
    if (kept == null || hasContent()) {
      compose(small);
    }
    if (!small && isKeptSmall()) {
      keep(Bitmap.createScaledBitmap(kept, keptScreen.getWidth(), keptScreen.getHeight(), true));
    }
    return Png.of(kept);
  }

  private synchronized void keepIfStale(boolean small) {
    if (Pixels.ACCELERATED && (keptIsStale || !small && isKeptSmall()) && hasContent()) {
      compose(small);
    }
  }

  private boolean isKeptSmall() {
    return kept != null && kept.getWidth() < keptScreen.getWidth();
  }

  /** One window by itself. */
  Bitmap copy(WindowContent content, int width, int height) {
    return Pixels.of(
        width,
        height,
        1,
        canvas -> {
          content.replay(canvas, new Rect(0, 0, width, height));
          // HWUI frees the display lists that a frame leaves out, so the rest are drawn unseen.
          canvas.clipRect(new Rect());
          layers.stream()
              .filter(layer -> !layer.content.equals(content))
              .forEach(layer -> layer.content.replay(canvas, layer.frame));
        });
  }

  private boolean hasContent() {
    return layers.stream().anyMatch(layer -> !layer.content.isFreed());
  }

  private void compose(boolean small) {
    DisplayMetrics screen = Resources.getSystem().getDisplayMetrics();
    int width = screen.widthPixels;
    int height = screen.heightPixels;
    float scale = small ? Math.min(1, (float) SMALL_SIDE_PX / Math.min(width, height)) : 1;
    keptScreen = new Size(width, height);
    keep(Pixels.of(width, height, scale, this::drawOn));
  }

  private void drawOn(Canvas screen) {
    screen.drawColor(Color.BLACK);
    for (Layer layer : layers) {
      screen.drawARGB(Math.round(layer.dim * 255), 0, 0, 0);
      layer.content.replay(screen, layer.frame);
    }
    if (SystemBars.PRESENT) {
      WindowSession.current().bars().drawOn(screen, lightBehindBar);
    }
  }

  private synchronized void keep(Bitmap picture) {
    if (kept != null) {
      kept.recycle();
    }
    kept = picture;
    keptIsStale = false;
  }
}
