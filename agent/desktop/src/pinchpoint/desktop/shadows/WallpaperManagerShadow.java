package pinchpoint.desktop.shadows;

import android.app.WallpaperManager;
import android.content.res.Resources;
import android.graphics.drawable.BitmapDrawable;
import android.graphics.drawable.Drawable;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import pinchpoint.desktop.phone.SampleImage;

/** The real class, with a wallpaper. Robolectric's shadow needs a class from a later Android. */
@Implements(WallpaperManager.class)
public class WallpaperManagerShadow {
  @Implementation
  protected int getDesiredMinimumWidth() {
    return Resources.getSystem().getDisplayMetrics().widthPixels;
  }

  @Implementation
  protected int getDesiredMinimumHeight() {
    return Resources.getSystem().getDisplayMetrics().heightPixels;
  }

  @Implementation
  protected Drawable getDrawable() {
    return new BitmapDrawable(Resources.getSystem(), SampleImage.thumbnail());
  }

  @Implementation
  protected Drawable getFastDrawable() {
    return getDrawable();
  }
}
