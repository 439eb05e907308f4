package example.everyday;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.AppOpsManager;
import android.app.GameManager;
import android.app.KeyguardManager;
import android.app.LocaleManager;
import android.app.UiModeManager;
import android.app.WallpaperManager;
import android.app.admin.DevicePolicyManager;
import android.app.blob.BlobStoreManager;
import android.app.role.RoleManager;
import android.app.usage.StorageStatsManager;
import android.app.usage.UsageStatsManager;
import android.appwidget.AppWidgetManager;
import android.companion.CompanionDeviceManager;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.RestrictionsManager;
import android.content.pm.CrossProfileApps;
import android.content.res.Configuration;
import android.hardware.biometrics.BiometricManager;
import android.media.projection.MediaProjectionManager;
import android.os.PowerManager;
import android.os.Process;
import android.os.UserManager;
import android.os.health.SystemHealthManager;
import android.os.storage.StorageManager;
import android.print.PrintManager;
import android.provider.Settings;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.CaptioningManager;
import android.view.inputmethod.InputMethodManager;
import android.view.textclassifier.TextClassificationManager;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.stream.Collectors;

/** The system services that keep the state of the phone and its user. */
@SuppressWarnings("deprecation")
final class Managers extends Subject {
  Managers(Activity activity) {
    super(activity);
  }

  private static final String[] SERVICES = {
    ACCESSIBILITY_SERVICE,
    ACCOUNT_SERVICE,
    ACTIVITY_SERVICE,
    ALARM_SERVICE,
    APPWIDGET_SERVICE,
    APP_OPS_SERVICE,
    APP_SEARCH_SERVICE,
    AUDIO_SERVICE,
    BATTERY_SERVICE,
    BIOMETRIC_SERVICE,
    BLOB_STORE_SERVICE,
    BLUETOOTH_SERVICE,
    BUGREPORT_SERVICE,
    CAMERA_SERVICE,
    CAPTIONING_SERVICE,
    CARRIER_CONFIG_SERVICE,
    CLIPBOARD_SERVICE,
    COMPANION_DEVICE_SERVICE,
    CONNECTIVITY_DIAGNOSTICS_SERVICE,
    CONNECTIVITY_SERVICE,
    CONSUMER_IR_SERVICE,
    CREDENTIAL_SERVICE,
    CROSS_PROFILE_APPS_SERVICE,
    CONTACT_KEYS_SERVICE,
    DEVICE_LOCK_SERVICE,
    PERFORMANCE_HINT_SERVICE,
    PROFILING_SERVICE,
    SECURITY_STATE_SERVICE,
    TELEPHONY_IMS_SERVICE,
    DEVICE_POLICY_SERVICE,
    DISPLAY_HASH_SERVICE,
    DISPLAY_SERVICE,
    DOMAIN_VERIFICATION_SERVICE,
    DOWNLOAD_SERVICE,
    DROPBOX_SERVICE,
    EUICC_SERVICE,
    FILE_INTEGRITY_SERVICE,
    FINGERPRINT_SERVICE,
    GAME_SERVICE,
    GRAMMATICAL_INFLECTION_SERVICE,
    HARDWARE_PROPERTIES_SERVICE,
    HEALTHCONNECT_SERVICE,
    INPUT_METHOD_SERVICE,
    INPUT_SERVICE,
    IPSEC_SERVICE,
    JOB_SCHEDULER_SERVICE,
    KEYGUARD_SERVICE,
    LAUNCHER_APPS_SERVICE,
    LAYOUT_INFLATER_SERVICE,
    LOCALE_SERVICE,
    LOCATION_SERVICE,
    MEDIA_COMMUNICATION_SERVICE,
    MEDIA_METRICS_SERVICE,
    MEDIA_PROJECTION_SERVICE,
    MEDIA_ROUTER_SERVICE,
    MEDIA_SESSION_SERVICE,
    MIDI_SERVICE,
    NETWORK_STATS_SERVICE,
    NFC_SERVICE,
    NOTIFICATION_SERVICE,
    NSD_SERVICE,
    OVERLAY_SERVICE,
    PEOPLE_SERVICE,
    POWER_SERVICE,
    PRINT_SERVICE,
    RESTRICTIONS_SERVICE,
    ROLE_SERVICE,
    SEARCH_SERVICE,
    SENSOR_SERVICE,
    SHORTCUT_SERVICE,
    STATUS_BAR_SERVICE,
    STORAGE_SERVICE,
    STORAGE_STATS_SERVICE,
    SYSTEM_HEALTH_SERVICE,
    TELECOM_SERVICE,
    TELEPHONY_SERVICE,
    TELEPHONY_SUBSCRIPTION_SERVICE,
    TEXT_CLASSIFICATION_SERVICE,
    TEXT_SERVICES_MANAGER_SERVICE,
    UI_MODE_SERVICE,
    USAGE_STATS_SERVICE,
    USB_SERVICE,
    USER_SERVICE,
    VIBRATOR_MANAGER_SERVICE,
    VIBRATOR_SERVICE,
    VPN_MANAGEMENT_SERVICE,
    WALLPAPER_SERVICE,
    WIFI_P2P_SERVICE,
    WIFI_SERVICE,
    WINDOW_SERVICE
  };

  @Override
  void declare() {
    gives(
        "android/app/SystemServiceRegistry.java getSystemService",
        "",
        () ->
            Arrays.stream(SERVICES)
                .filter(name -> getSystemService(name) == null)
                .collect(Collectors.joining(" ")));
    process();
    user();
    screen();
    storage();
  }

  private void process() {
    holds(
        "android/app/ActivityManager.java getHistoricalProcessExitReasons",
        () -> the(ActivityManager.class).getHistoricalProcessExitReasons(null, 0, 0).isEmpty());
    holds(
        "android/app/ActivityManager.java getDeviceConfigurationInfo",
        () -> the(ActivityManager.class).getDeviceConfigurationInfo().reqGlEsVersion >= 0x20000);
    gives(
        "android/app/ActivityManager.java getMyMemoryState",
        100,
        () -> {
          ActivityManager.RunningAppProcessInfo state = new ActivityManager.RunningAppProcessInfo();
          ActivityManager.getMyMemoryState(state);
          return state.importance;
        });
    holds(
        "android/app/ActivityManager.java getLauncherLargeIconSize",
        () -> the(ActivityManager.class).getLauncherLargeIconSize() >= 48);
    call(
        "android/app/AppOpsManager.java checkPackage",
        () -> the(AppOpsManager.class).checkPackage(Process.myUid(), getPackageName()));
    holds(
        "android/app/usage/UsageStatsManager.java getAppStandbyBucket",
        () -> {
          int bucket = the(UsageStatsManager.class).getAppStandbyBucket();
          return bucket > 0 && bucket <= UsageStatsManager.STANDBY_BUCKET_ACTIVE;
        });
    holds(
        "android/os/health/SystemHealthManager.java takeMyUidSnapshot",
        () -> the(SystemHealthManager.class).takeMyUidSnapshot() != null);
    holds(
        "android/app/GameManager.java getGameMode",
        () -> the(GameManager.class).getGameMode() <= GameManager.GAME_MODE_STANDARD);
    holds(
        "android/os/PowerManager.java isInteractive",
        () -> the(PowerManager.class).isInteractive());
    holds(
        "android/os/PowerManager.java newWakeLock",
        () -> {
          PowerManager.WakeLock lock =
              the(PowerManager.class).newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "everyday:lock");
          lock.acquire(1000);
          boolean held = lock.isHeld();
          lock.release();
          return held && !lock.isHeld();
        });
  }

  private void user() {
    gives(
        "android/os/UserManager.java getUserProfiles",
        Collections.singletonList(Process.myUserHandle()),
        () -> the(UserManager.class).getUserProfiles());
    gives(
        "android/os/UserManager.java getSerialNumberForUser",
        0L,
        () -> the(UserManager.class).getSerialNumberForUser(Process.myUserHandle()));
    holds(
        "android/os/UserManager.java isUserUnlocked",
        () -> the(UserManager.class).isUserUnlocked());
    holds(
        "android/content/RestrictionsManager.java getApplicationRestrictions",
        () -> the(RestrictionsManager.class).getApplicationRestrictions().isEmpty());
    holds(
        "android/content/pm/CrossProfileApps.java getTargetUserProfiles",
        () -> the(CrossProfileApps.class).getTargetUserProfiles().isEmpty());
    holds(
        "android/app/admin/DevicePolicyManager.java getStorageEncryptionStatus",
        () ->
            the(DevicePolicyManager.class).getStorageEncryptionStatus()
                >= DevicePolicyManager.ENCRYPTION_STATUS_ACTIVE);
    gives(
        "android/app/KeyguardManager.java isDeviceSecure",
        false,
        () -> the(KeyguardManager.class).isDeviceSecure());
    holds(
        "android/hardware/biometrics/BiometricManager.java canAuthenticate",
        () ->
            the(BiometricManager.class)
                    .canAuthenticate(BiometricManager.Authenticators.BIOMETRIC_WEAK)
                != BiometricManager.BIOMETRIC_SUCCESS);
    holds(
        "android/app/role/RoleManager.java isRoleAvailable",
        () -> the(RoleManager.class).isRoleAvailable(RoleManager.ROLE_HOME));
    gives(
        "android/app/LocaleManager.java getSystemLocales",
        Locale.US,
        () -> the(LocaleManager.class).getSystemLocales().get(0));
    holds(
        "android/app/LocaleManager.java getApplicationLocales",
        () -> the(LocaleManager.class).getApplicationLocales().isEmpty());
    gives(
        "android/content/ClipboardManager.java getPrimaryClip",
        "copied",
        () -> {
          the(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText(null, "copied"));
          return the(ClipboardManager.class).getPrimaryClip().getItemAt(0).getText().toString();
        });
    holds(
        "android/companion/CompanionDeviceManager.java getMyAssociations",
        () -> the(CompanionDeviceManager.class).getMyAssociations().isEmpty());
    holds(
        "android/print/PrintManager.java getPrintJobs",
        () -> the(PrintManager.class).getPrintJobs().isEmpty());
  }

  private void screen() {
    holds(
        "android/view/accessibility/AccessibilityManager.java getEnabledAccessibilityServiceList",
        () -> the(AccessibilityManager.class).getEnabledAccessibilityServiceList(-1).isEmpty());
    gives(
        "android/view/accessibility/CaptioningManager.java getFontScale",
        1f,
        () -> the(CaptioningManager.class).getFontScale());
    holds(
        "android/view/inputmethod/InputMethodManager.java getEnabledInputMethodList",
        () -> {
          String chosen =
              Settings.Secure.getString(getContentResolver(), Settings.Secure.DEFAULT_INPUT_METHOD);
          return the(InputMethodManager.class).getEnabledInputMethodList().stream()
              .anyMatch(
                  each ->
                      each.getId().equals(chosen) && each.loadLabel(getPackageManager()) != null);
        });
    holds(
        "android/view/inputmethod/InputMethodManager.java getCurrentInputMethodSubtype",
        () ->
            the(InputMethodManager.class)
                .getCurrentInputMethodSubtype()
                .getMode()
                .equals("keyboard"));
    holds(
        "android/view/textclassifier/TextClassificationManager.java getTextClassifier",
        () ->
            the(TextClassificationManager.class).getTextClassifier().getMaxGenerateLinksTextLength()
                > 0);
    gives(
        "android/app/UiModeManager.java getCurrentModeType",
        Configuration.UI_MODE_TYPE_NORMAL,
        () -> the(UiModeManager.class).getCurrentModeType());
    holds(
        "android/app/WallpaperManager.java getDesiredMinimumWidth",
        () -> the(WallpaperManager.class).getDesiredMinimumWidth() > 0);
    gives(
        "android/appwidget/AppWidgetManager.java getAppWidgetIds",
        0,
        () -> the(AppWidgetManager.class).getAppWidgetIds(activity.getComponentName()).length);
    holds(
        "android/media/projection/MediaProjectionManager.java createScreenCaptureIntent",
        () -> the(MediaProjectionManager.class).createScreenCaptureIntent().getComponent() != null);
  }

  private void storage() {
    gives(
        "android/os/storage/StorageManager.java getUuidForPath",
        StorageManager.UUID_DEFAULT,
        () -> the(StorageManager.class).getUuidForPath(getFilesDir()));
    holds(
        "android/os/storage/StorageManager.java getAllocatableBytes",
        () -> the(StorageManager.class).getAllocatableBytes(StorageManager.UUID_DEFAULT) > 1 << 20);
    holds(
        "android/app/usage/StorageStatsManager.java getTotalBytes",
        () -> the(StorageStatsManager.class).getTotalBytes(StorageManager.UUID_DEFAULT) > 1 << 20);
    holds(
        "android/app/usage/StorageStatsManager.java queryStatsForPackage",
        () ->
            the(StorageStatsManager.class)
                    .queryStatsForPackage(
                        StorageManager.UUID_DEFAULT, getPackageName(), Process.myUserHandle())
                    .getAppBytes()
                > 0);
    holds(
        "android/app/blob/BlobStoreManager.java getLeasedBlobs",
        () -> the(BlobStoreManager.class).getLeasedBlobs().isEmpty());
  }
}
