package pinchpoint.desktop.shadows;

import android.app.WallpaperManager;
import org.robolectric.annotation.Implements;

/** Lets the real class run. Robolectric's shadow needs a class from a later Android. */
@Implements(WallpaperManager.class)
public class WallpaperManagerShadow {}
