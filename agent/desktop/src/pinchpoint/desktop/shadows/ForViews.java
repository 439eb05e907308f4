package pinchpoint.desktop.shadows;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import pinchpoint.desktop.display.PixelCopyShadow;
import pinchpoint.desktop.display.RendererShadow;
import pinchpoint.desktop.display.ViewRootShadow;
import pinchpoint.desktop.graphics.AnimatedImageShadow;
import pinchpoint.desktop.graphics.AnimatedVectorShadow;
import pinchpoint.desktop.graphics.BitmapFactoryShadow;
import pinchpoint.desktop.graphics.BitmapShadow;
import pinchpoint.desktop.graphics.HardwareBuffers;
import pinchpoint.desktop.graphics.ImageDecoderShadow;
import pinchpoint.desktop.graphics.RevealShadow;
import pinchpoint.desktop.input.MotionEventShadow;
import pinchpoint.desktop.input.VelocityTrackerShadow;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.surfaces.GlSurfaceViewShadow;
import pinchpoint.desktop.surfaces.SoftwareCanvasShadow;
import pinchpoint.desktop.surfaces.SurfaceShadow;
import pinchpoint.desktop.surfaces.SurfaceViewShadow;
import pinchpoint.desktop.surfaces.TextureViewShadow;
import pinchpoint.desktop.surfaces.VideoViewShadow;

/** Windows, widgets, touch and drawing. */
final class ForViews {
  /** These give the whole screen as the part of it that a window can use. */
  private static final Set<String> WITH_BARS =
      Set.of("View.getWindowDisplayFrame", "View.getWindowVisibleDisplayFrame");

  static final Shadows.Choice CHOICE =
      new Shadows.Choice(
          List.of(
              AnimatedImageShadow.class,
              AnimatedVectorShadow.class,
              BitmapFactoryShadow.class,
              BitmapShadow.class,
              GlSurfaceViewShadow.class,
              HardwareBuffers.ImageShadow.class,
              HardwareBuffers.RendererShadow.class,
              HardwareBuffers.RequestShadow.class,
              ImageDecoderShadow.class,
              MagnifierShadow.class,
              MotionEventShadow.class,
              PixelCopyShadow.class,
              PixelCopyShadow.Requests.class,
              RendererShadow.class,
              RevealShadow.class,
              RippleShadow.class,
              SoftwareCanvasShadow.class,
              SurfaceShadow.class,
              SurfaceViewShadow.class,
              TextureViewShadow.class,
              VelocityTrackerShadow.class,
              VideoViewShadow.class,
              ViewRootShadow.class),
          with(
              ApiLevel.isAtLeast(30) ? WITH_BARS : Set.of(),
              // A phone's thresholds, not the larger ones that tests are given.
              "ViewConfiguration",
              // A helper for tests, which Robolectric mistakes for a shadow of Android's method.
              "Choreographer.getFrameDelay",
              // These replace behaviour that works, or keep every instance alive.
              "AbsListView",
              "AbsSpinner",
              "AlertDialog",
              "AlertController",
              "Dialog",
              "Drawable.invalidateSelf",
              "Filter",
              "GestureDetector",
              "ListView",
              "NumberPicker",
              "PopupMenu",
              "ScaleGestureDetector",
              "ScrollView",
              "TabHost",
              "TabHost$ShadowTabSpec",
              "Toast",
              "ValueAnimator.setRepeatCount",
              "ViewAnimator",
              "View.clearAnimation",
              "View.setAnimation",
              "View.draw",
              "View.invalidate",
              "View.onLayout",
              "View.onTouchEvent",
              "View.post",
              "View.postDelayed",
              "View.postInvalidateDelayed",
              "View.removeCallbacks",
              "View.requestLayout",
              "View.scrollTo",
              "View.scrollBy",
              "View.getScrollX",
              "View.getScrollY",
              "View.setScrollX",
              "View.setScrollY",
              "View.setLayerType",
              "View.getLayerType",
              "ViewGroup.addView",
              "ViewGroup.onInterceptTouchEvent",
              "WindowManagerImpl.addView",
              "WindowManagerImpl.getWindowInsetsFromServer",
              "WindowManagerImpl.removeView",
              "WindowManagerImpl.removeViewImmediate"));

  private ForViews() {}

  private static Set<String> with(Set<String> some, String... others) {
    return Sets.union(some, Set.of(others));
  }
}
