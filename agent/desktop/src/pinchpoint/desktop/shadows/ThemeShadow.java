package pinchpoint.desktop.shadows;

import android.content.res.AssetManager;
import android.content.res.ResourcesImpl;
import java.lang.ref.Cleaner;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.res.android.CppAssetManager2;
import org.robolectric.res.android.Registries;
import org.robolectric.util.ReflectionHelpers;

/** Carries a theme through changes of configuration, and frees it, which Robolectric never does. */
@Implements(value = ResourcesImpl.ThemeImpl.class, minSdk = 28, isInAndroidSdk = false)
public class ThemeShadow {
  private static final Cleaner CLEANER = Cleaner.create();

  @RealObject private ResourcesImpl.ThemeImpl theme;

  @Filter(order = Filter.Order.AFTER)
  protected void __constructor__(ResourcesImpl resources) {
    long id = ReflectionHelpers.getField(theme, "mTheme");
    CLEANER.register(theme, () -> Registries.NATIVE_THEME9_REGISTRY.unregister(id));
  }

  /** Robolectric leaves the theme with the assets and the values of the old configuration. */
  @Filter(order = Filter.Order.AFTER, minSdk = 31)
  protected void rebase(AssetManager assets) {
    CppAssetManager2.Theme values = valuesOf(theme);
    long manager = ReflectionHelpers.getField(assets, "mObject");
    ReflectionHelpers.setField(
        values,
        "asset_manager_",
        Registries.NATIVE_ASSET_MANAGER_REGISTRY.getNativeObject(manager));
    values.Clear();
    Object key = ReflectionHelpers.getField(theme, "mKey");
    int[] styles = ReflectionHelpers.getField(key, "mResId");
    boolean[] forced = ReflectionHelpers.getField(key, "mForce");
    for (int i = 0; i < ReflectionHelpers.<Integer>getField(key, "mCount"); i++) {
      values.ApplyStyle(styles[i], forced[i]);
    }
  }

  /** From the assets of another configuration, Robolectric copies none of the app's attributes. */
  @Filter(order = Filter.Order.AFTER, minSdk = 29)
  protected void setTo(ResourcesImpl.ThemeImpl other) {
    CppAssetManager2.Theme values = valuesOf(theme);
    if (values.GetAssetManager() != valuesOf(other).GetAssetManager()) {
      values.setTo(valuesOf(other), /* onlyAndroids= */ false);
    }
  }

  private static CppAssetManager2.Theme valuesOf(ResourcesImpl.ThemeImpl theme) {
    return Registries.NATIVE_THEME9_REGISTRY.getNativeObject(
        ReflectionHelpers.<Long>getField(theme, "mTheme"));
  }
}
