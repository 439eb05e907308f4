package pinchpoint.desktop.shadows;

import android.app.UiModeManager;
import android.content.res.Configuration;
import android.content.res.Resources;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowUIModeManager;

/** The night mode is the one that the phone shows. Robolectric keeps a setting of its own. */
@Implements(UiModeManager.class)
public class UiModeShadow extends ShadowUIModeManager {
  @Override
  @Implementation
  protected int getNightMode() {
    int night = Resources.getSystem().getConfiguration().uiMode & Configuration.UI_MODE_NIGHT_MASK;
    return night == Configuration.UI_MODE_NIGHT_YES
        ? UiModeManager.MODE_NIGHT_YES
        : UiModeManager.MODE_NIGHT_NO;
  }
}
