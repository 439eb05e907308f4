package pinchpoint.desktop.shadows;

import java.util.List;
import java.util.Set;
import pinchpoint.desktop.surfaces.WebViewShadow;

/** Packages, providers, hardware and the other system services. */
final class ForServices {
  static final Shadows.Choice CHOICE =
      new Shadows.Choice(
          List.of(
              AutofillManagerShadow.class,
              CameraShadow.class,
              ConnectivityManagerShadow.class,
              PackageManagerShadow.class,
              PackageParserShadow.class,
              SensorManagerShadow.class,
              ServiceManagerShadow.class,
              StorageManagerShadow.class,
              WallpaperManagerShadow.class,
              WebViewShadow.class),
          Set.of(
              // These talk to our services.
              "ApplicationPackageManager.getApplicationIcon",
              "MediaStore$ShadowImages$ShadowMedia.getBitmap",
              "SearchManager",
              // Folders on shared storage follow from its volume.
              "ContextImpl.getExternalFilesDir",
              "ContextImpl.getExternalFilesDirs",
              "Environment$ShadowUserEnvironment"));

  private ForServices() {}
}
