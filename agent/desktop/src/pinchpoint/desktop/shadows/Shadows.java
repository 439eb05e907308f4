package pinchpoint.desktop.shadows;

/** The shadows that take the place of Robolectric's. */
public final class Shadows {
  private Shadows() {}

  public static Class<?>[] all() {
    return new Class<?>[] {
      ActivityManagerShadow.class,
      ActivityTaskManagerShadow.class,
      ActivityThreadShadow.class,
      LoadedApkShadow.class,
      PackageManagerShadow.class,
      SystemClockShadow.class,
    };
  }
}
