package pinchpoint.desktop.shadows;

import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowSystemServiceRegistry;
import org.robolectric.util.reflector.Direct;
import org.robolectric.util.reflector.ForType;
import org.robolectric.util.reflector.Reflector;
import org.robolectric.util.reflector.Static;
import org.robolectric.util.reflector.WithType;
import pinchpoint.desktop.phone.Managers;

/** Has each manager filled in before the app gets it. */
@Implements(className = "android.app.SystemServiceRegistry", isInAndroidSdk = false)
public class ServiceRegistryShadow extends ShadowSystemServiceRegistry {
  @ForType(className = "android.app.SystemServiceRegistry")
  interface Registry {
    @Static
    @Direct
    Object getSystemService(@WithType("android.app.ContextImpl") Object context, String name);
  }

  @Implementation
  protected static Object getSystemService(
      @ClassName("android.app.ContextImpl") Object context, String name) {
    return Managers.prepare(
        name, Reflector.reflector(Registry.class).getSystemService(context, name));
  }
}
