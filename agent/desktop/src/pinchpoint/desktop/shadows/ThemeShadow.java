package pinchpoint.desktop.shadows;

import android.content.res.ResourcesImpl;
import java.lang.ref.Cleaner;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.res.android.Registries;
import org.robolectric.util.ReflectionHelpers;

/** Frees a theme that is no longer used. Robolectric keeps each, with all of its resources. */
@Implements(value = ResourcesImpl.ThemeImpl.class, minSdk = 28, isInAndroidSdk = false)
public class ThemeShadow {
  private static final Cleaner CLEANER = Cleaner.create();

  @RealObject private ResourcesImpl.ThemeImpl theme;

  @Filter(order = Filter.Order.AFTER)
  protected void __constructor__(ResourcesImpl resources) {
    long id = ReflectionHelpers.getField(theme, "mTheme");
    CLEANER.register(theme, () -> Registries.NATIVE_THEME9_REGISTRY.unregister(id));
  }
}
