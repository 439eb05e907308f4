package pinchpoint.desktop.shadows;

import pinchpoint.desktop.input.MotionEventShadow;
import pinchpoint.desktop.input.VelocityTrackerShadow;
import pinchpoint.desktop.surfaces.GlSurfaceViewShadow;
import pinchpoint.desktop.surfaces.SurfaceViewShadow;
import pinchpoint.desktop.surfaces.TextureViewShadow;
import pinchpoint.desktop.surfaces.VideoViewShadow;
import pinchpoint.desktop.surfaces.WebViewShadow;

/** The shadows that take the place of Robolectric's. */
public final class Shadows {
  private Shadows() {}

  public static Class<?>[] all() {
    return new Class<?>[] {
      ActivityManagerShadow.class,
      ActivityTaskManagerShadow.class,
      ActivityThreadShadow.class,
      AutofillManagerShadow.class,
      CameraShadow.class,
      CompatibilityShadow.class,
      ConditionVariableShadow.class,
      ConnectivityManagerShadow.class,
      GlSurfaceViewShadow.class,
      LoadedApkShadow.class,
      MagnifierShadow.class,
      MotionEventShadow.class,
      PackageManagerShadow.class,
      PackageParserShadow.class,
      RippleShadow.class,
      SensorManagerShadow.class,
      ServiceManagerShadow.class,
      StorageManagerShadow.class,
      SurfaceViewShadow.class,
      SystemClockShadow.class,
      TextureViewShadow.class,
      ThemeShadow.class,
      VelocityTrackerShadow.class,
      VideoViewShadow.class,
      WallpaperManagerShadow.class,
      WebViewShadow.class,
    };
  }
}
