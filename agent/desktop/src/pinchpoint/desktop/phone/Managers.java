package pinchpoint.desktop.phone;

import android.app.AppOpsManager;
import android.app.admin.DevicePolicyManager;
import android.bluetooth.BluetoothAdapter;
import android.bluetooth.BluetoothManager;
import android.content.ComponentName;
import android.content.Context;
import android.content.pm.ConfigurationInfo;
import android.content.res.Configuration;
import android.media.AudioDeviceInfo;
import android.net.DhcpInfo;
import android.os.Bundle;
import android.os.Process;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.inputmethod.InputMethodInfo;
import android.view.inputmethod.InputMethodSubtype;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.AudioDeviceInfoBuilder;
import org.robolectric.shadows.ShadowActivityManager;
import org.robolectric.shadows.ShadowAppOpsManager;
import org.robolectric.shadows.ShadowAudioManager;
import org.robolectric.shadows.ShadowBiometricManager;
import org.robolectric.shadows.ShadowBluetoothAdapter;
import org.robolectric.shadows.ShadowDevicePolicyManager;
import org.robolectric.shadows.ShadowInputManager;
import org.robolectric.shadows.ShadowInputMethodManager;
import org.robolectric.shadows.ShadowRestrictionsManager;
import org.robolectric.shadows.ShadowRoleManager;
import org.robolectric.shadows.ShadowTelecomManager;
import org.robolectric.shadows.ShadowTelephonyManager;
import org.robolectric.shadows.ShadowUIModeManager;
import org.robolectric.shadows.ShadowWifiManager;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * Gives Robolectric's managers, which start blank, the state of a phone. Each is filled in when it
 * is first asked for, so that a launch pays only for those that the app uses.
 */
@SuppressWarnings("deprecation") // Apps still read DhcpInfo and the default dialer.
public final class Managers {
  private static final Map<String, Consumer<Object>> SET_UP =
      Map.ofEntries(
          Map.entry(Context.ACTIVITY_SERVICE, Managers::describeGraphics),
          Map.entry(
              Context.APP_OPS_SERVICE,
              manager ->
                  Shadow.<ShadowAppOpsManager>extract(manager)
                      .setMode(
                          AppOpsManager.OP_WRITE_SETTINGS,
                          Process.myUid(),
                          app().getPackageName(),
                          AppOpsManager.MODE_DEFAULT)),
          Map.entry(Context.AUDIO_SERVICE, Managers::addSpeaker),
          Map.entry(
              Context.BIOMETRIC_SERVICE,
              manager -> Shadow.<ShadowBiometricManager>extract(manager).setCanAuthenticate(false)),
          Map.entry(
              Context.BLUETOOTH_SERVICE,
              manager ->
                  Shadow.<ShadowBluetoothAdapter>extract(((BluetoothManager) manager).getAdapter())
                      .setState(BluetoothAdapter.STATE_OFF)),
          Map.entry(
              Context.DEVICE_POLICY_SERVICE,
              manager ->
                  Shadow.<ShadowDevicePolicyManager>extract(manager)
                      .setStorageEncryptionStatus(
                          DevicePolicyManager.ENCRYPTION_STATUS_ACTIVE_PER_USER)),
          Map.entry(Context.INPUT_METHOD_SERVICE, Managers::addKeyboard),
          Map.entry(Context.INPUT_SERVICE, Managers::addTouchScreen),
          Map.entry(
              Context.RESTRICTIONS_SERVICE,
              manager ->
                  Shadow.<ShadowRestrictionsManager>extract(manager)
                      .setApplicationRestrictions(new Bundle())),
          Map.entry(
              Context.ROLE_SERVICE,
              manager ->
                  Stream.of(
                          "ASSISTANT",
                          "BROWSER",
                          "CALL_REDIRECTION",
                          "CALL_SCREENING",
                          "DIALER",
                          "HOME",
                          "SMS")
                      .forEach(
                          role ->
                              Shadow.<ShadowRoleManager>extract(manager)
                                  .addAvailableRole("android.app.role." + role))),
          Map.entry(
              Context.TELECOM_SERVICE,
              manager ->
                  Shadow.<ShadowTelecomManager>extract(manager)
                      .setDefaultDialer("com.android.dialer")),
          Map.entry(
              Context.TELEPHONY_SERVICE,
              manager -> Shadow.<ShadowTelephonyManager>extract(manager).setSimOperatorName("")),
          Map.entry(
              Context.UI_MODE_SERVICE,
              manager ->
                  Shadow.<ShadowUIModeManager>extract(manager)
                      .setCurrentModeType(Configuration.UI_MODE_TYPE_NORMAL)),
          Map.entry(
              Context.WIFI_SERVICE,
              manager -> Shadow.<ShadowWifiManager>extract(manager).setDhcpInfo(new DhcpInfo())));
  private static final Set<Object> READY = Collections.newSetFromMap(new WeakHashMap<>());

  private Managers() {}

  public static synchronized void reset() {
    READY.clear();
  }

  /** Passes on what getSystemService returns. */
  public static Object prepare(String name, Object manager) {
    if (manager != null
        && AppClassLoader.current() != null
        && SET_UP.containsKey(name)
        && isNew(manager)) {
      SET_UP.get(name).accept(manager);
    }
    return manager;
  }

  private static synchronized boolean isNew(Object manager) {
    return READY.add(manager);
  }

  private static void describeGraphics(Object manager) {
    ConfigurationInfo device = new ConfigurationInfo();
    device.reqGlEsVersion = 0x30002;
    device.reqTouchScreen = Configuration.TOUCHSCREEN_FINGER;
    Shadow.<ShadowActivityManager>extract(manager).setDeviceConfigurationInfo(device);
  }

  private static void addSpeaker(Object manager) {
    ShadowAudioManager audio = Shadow.extract(manager);
    audio.setOutputDevices(
        List.of(
            AudioDeviceInfoBuilder.newBuilder()
                .setType(AudioDeviceInfo.TYPE_BUILTIN_SPEAKER)
                .build()));
    audio.setInputDevices(
        List.of(
            AudioDeviceInfoBuilder.newBuilder().setType(AudioDeviceInfo.TYPE_BUILTIN_MIC).build()));
  }

  private static void addKeyboard(Object manager) {
    ComponentName name = StockPackages.KEYBOARD;
    List<InputMethodInfo> keyboards =
        Arrays.asList(
            new InputMethodInfo(
                name.getPackageName(), name.getClassName(), "Android Keyboard", null));
    ShadowInputMethodManager methods = Shadow.extract(manager);
    methods.setInputMethodInfoList(keyboards);
    methods.setEnabledInputMethodInfoList(keyboards);
    methods.setCurrentInputMethodSubtype(
        new InputMethodSubtype.InputMethodSubtypeBuilder()
            .setSubtypeMode("keyboard")
            .setSubtypeLocale(Locale.getDefault().toString())
            .build());
  }

  /** Robolectric can build a device only from API level 34. */
  private static void addTouchScreen(Object manager) {
    if (ApiLevel.isAtLeast(34)) {
      Shadow.<ShadowInputManager>extract(manager)
          .addInputDevice(
              new InputDevice.Builder()
                  .setId(2)
                  .setName("touchscreen")
                  .setDescriptor("touchscreen")
                  .setSources(InputDevice.SOURCE_TOUCHSCREEN)
                  .setKeyCharacterMap(KeyCharacterMap.load(KeyCharacterMap.VIRTUAL_KEYBOARD))
                  .build());
    }
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }
}
