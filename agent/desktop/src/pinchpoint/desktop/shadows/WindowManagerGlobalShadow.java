package pinchpoint.desktop.shadows;

import android.content.ClipData;
import android.view.WindowManagerGlobal;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowWindowManagerGlobal;
import pinchpoint.desktop.SystemServer;

/** Starts a real drag where Robolectric only notes its data. */
@Implements(value = WindowManagerGlobal.class, isInAndroidSdk = false)
public class WindowManagerGlobalShadow extends ShadowWindowManagerGlobal {
  @Override
  protected WindowSessionDelegate createWindowSessionDelegate() {
    return new WindowSessionDelegate() {
      @Override
      public Object performDrag(Object[] arguments) {
        return SystemServer.current().drags.start((ClipData) arguments[arguments.length - 1]);
      }
    };
  }
}
