package pinchpoint.desktop.boot;

import java.lang.reflect.Method;
import java.util.Set;
import org.robolectric.android.AndroidSdkShadowMatcher;
import pinchpoint.desktop.shadows.Shadows;

/**
 * Switches off the shadows that exist to record calls for unit tests. Where they are off, Android's
 * own code runs and talks to our system services, as it would to system_server.
 */
final class DisabledShadows extends AndroidSdkShadowMatcher {
  private static final String PACKAGE = "org.robolectric.shadows.Shadow";

  private static final Set<String> OFF = Set.copyOf(Shadows.off());

  DisabledShadows(int apiLevel) {
    super(apiLevel);
  }

  @Override
  public boolean matches(Method method) {
    return !isOff(method.getDeclaringClass().getName(), method.getName()) && super.matches(method);
  }

  static boolean isOff(String shadowClass, String method) {
    String shadow = shadowClass.startsWith(PACKAGE) ? shadowClass.substring(PACKAGE.length()) : "";
    return OFF.contains(shadow) || OFF.contains(shadow + "." + method);
  }
}
