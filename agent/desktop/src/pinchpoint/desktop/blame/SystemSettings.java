package pinchpoint.desktop.blame;

import android.provider.Settings;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.util.ReflectionHelpers;

/** Which system settings a phone has a value for. This device has only the common ones. */
final class SystemSettings {
  // A new phone leaves these unset too, and apps crash on them there.
  private static final Set<String> UNSET =
      Set.of(
          "date_format",
          "enabled_accessibility_services",
          "enabled_notification_listeners",
          "http_proxy",
          "next_alarm_formatted",
          "time_12_24");
  private static final Set<String> NAMES =
      Stream.of(Settings.Global.class, Settings.Secure.class, Settings.System.class)
          .flatMap(table -> Arrays.stream(table.getFields()))
          .filter(field -> field.getType() == String.class)
          .filter(field -> Modifier.isStatic(field.getModifiers()))
          .map(field -> String.valueOf(ReflectionHelpers.<Object>getStaticField(field)))
          .collect(Collectors.toSet());

  private SystemSettings() {}

  static boolean isSetOnAPhone(String name) {
    return NAMES.contains(name) && !UNSET.contains(name);
  }
}
