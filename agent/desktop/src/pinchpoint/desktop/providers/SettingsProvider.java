package pinchpoint.desktop.providers;

import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import java.io.FileNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.phone.StockPackages;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.platform.Lasting;

/** The three tables of settings, with the values of a phone that has been set up. */
final class SettingsProvider extends SystemProvider {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "system",
              """
              accelerometer_rotation=1 user_rotation=0 screen_brightness=128 screen_brightness_mode=0
              screen_off_timeout=60000 haptic_feedback_enabled=1 sound_effects_enabled=1 dtmf_tone=1
              dtmf_tone_type=0 vibrate_when_ringing=0 mode_ringer_streams_affected=422 font_scale=1.0
              mute_streams_affected=111 notification_light_pulse=1 lockscreen_sounds_enabled=1 dim_screen=1
              pointer_speed=0 end_button_behavior=2 volume_music=5 volume_ring=5 volume_alarm=6
              volume_notification=5 volume_system=7 volume_voice=4 volume_bluetooth_sco=7
              ringtone=content://media/internal/audio/media/1
              notification_sound=content://media/internal/audio/media/2
              alarm_alert=content://media/internal/audio/media/3
              """,
          "secure",
              """
              android_id=0123456789abcdef accessibility_enabled=0 touch_exploration_enabled=0
              accessibility_display_inversion_enabled=0 location_mode=3 mock_location=0
              location_providers_allowed=gps,network install_non_market_apps=1 user_setup_complete=1
              long_press_timeout=400 multi_press_timeout=300 navigation_mode=0 lock_pattern_autolock=0
              lock_screen_show_notifications=1 lock_screen_allow_private_notifications=1 speak_password=1
              selected_input_method_subtype=-1 show_ime_with_hard_keyboard=0 screensaver_enabled=0
              backup_enabled=0 bluetooth_name=Desktop default_input_method=%1$s enabled_input_methods=%1$s
              """
                  .formatted(StockPackages.KEYBOARD.flattenToShortString()),
          "global",
              """
              airplane_mode_on=0 airplane_mode_radios=cell,bluetooth,wifi,nfc auto_time=1 auto_time_zone=1
              adb_enabled=0 development_settings_enabled=0 always_finish_activities=0 bluetooth_on=0
              animator_duration_scale=1.0 transition_animation_scale=1.0 window_animation_scale=1.0
              boot_count=1 data_roaming=0 device_name=Desktop device_provisioned=1 mobile_data=1 wifi_on=1
              mode_ringer=2 stay_on_while_plugged_in=0 usb_mass_storage_enabled=1 wifi_sleep_policy=2
              wifi_scan_always_enabled=0 wifi_networks_available_notification_on=1 zen_mode=0 low_power=0
              heads_up_notifications_enabled=1 wait_for_debugger=0 network_preference=1
              """);

  /** By table and name. Android keeps its first binder to this provider for good. */
  private static final Map<String, String> VALUES = new ConcurrentSkipListMap<>();

  static void reset() {
    VALUES.clear();
    DEFAULTS.forEach(
        (table, pairs) ->
            TableProvider.words(pairs)
                .map(pair -> pair.split("="))
                .forEach(pair -> VALUES.put(table + "/" + pair[0], pair[1])));
    Lasting.keep("settings", () -> VALUES).ifPresent(VALUES::putAll);
  }

  @Override
  public Bundle call(String method, String name, Bundle extras) {
    String table = method.substring(method.indexOf('_') + 1);
    if (method.startsWith("PUT_")) {
      put(table, name, extras.getString("value"));
      return null;
    }
    return Bundle.forPair("value", Marks.ifUnset(VALUES.get(table + "/" + name), name));
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    List<String> path = uri.getPathSegments();
    String only =
        path.size() > 1 ? path.get(1) : values == null || values.length == 0 ? null : values[0];
    MatrixCursor rows =
        new MatrixCursor(columns != null ? columns : new String[] {"_id", "name", "value"});
    VALUES.forEach(
        (key, value) -> {
          String[] parts = key.split("/", 2);
          if (path.indexOf(parts[0]) == 0 && (only == null || only.equals(parts[1]))) {
            rows.newRow().add("_id", rows.getCount()).add("name", parts[1]).add("value", value);
          }
        });
    return rows;
  }

  @Override
  public Uri insert(Uri uri, ContentValues row) {
    put(uri.getLastPathSegment(), row.getAsString("name"), row.getAsString("value"));
    return Uri.withAppendedPath(uri, row.getAsString("name"));
  }

  /** The default ringtones are played by their settings' URIs. */
  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    String tone = VALUES.get("system/" + uri.getLastPathSegment().replace("_cache", ""));
    if (tone == null || !tone.startsWith("content:")) {
      throw new FileNotFoundException("No file at " + uri);
    }
    return app().getContentResolver().openFileDescriptor(Uri.parse(tone), mode);
  }

  private static void put(String table, String name, String value) {
    Uri uri = Uri.parse("content://settings/" + table + "/" + name);
    if (AppClassLoader.current() != null) {
      require(table.equals("system") ? "WRITE_SETTINGS" : "WRITE_SECURE_SETTINGS", uri);
    }
    String old =
        value == null ? VALUES.remove(table + "/" + name) : VALUES.put(table + "/" + name, value);
    if (!Objects.equals(old, value) && AppClassLoader.current() != null) {
      app().getContentResolver().notifyChange(uri, null);
    }
  }
}
