package pinchpoint.desktop.shadows;

import android.app.LoadedApk;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowLoadedApk;
import pinchpoint.desktop.platform.AppClassLoader;

/** Gives the app's package the loader of the running app process. */
@Implements(value = LoadedApk.class, isInAndroidSdk = false)
public class LoadedApkShadow extends ShadowLoadedApk {
  @RealObject private LoadedApk apk;

  @Override
  @Implementation
  public ClassLoader getClassLoader() {
    ClassLoader app = AppClassLoader.current();
    boolean framework = app == null || apk.getPackageName().equals("android");
    return framework ? LoadedApk.class.getClassLoader() : app;
  }

  @Override
  @Implementation
  public ClassLoader getSplitClassLoader(String splitName) {
    return getClassLoader();
  }
}
