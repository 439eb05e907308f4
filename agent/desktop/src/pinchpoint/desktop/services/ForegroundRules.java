package pinchpoint.desktop.services;

import android.app.InvalidForegroundServiceTypeException;
import android.app.MissingForegroundServiceTypeException;
import android.app.Notification;
import android.content.pm.ServiceInfo;
import java.util.List;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppBinder;
import pinchpoint.desktop.platform.TargetSdk;

/** What a service must have to run in the foreground. */
final class ForegroundRules {
  /** Each type has a permission of its own, and some need one of {@code anyOf} besides. */
  private record Type(int flag, String name, String... anyOf) {}

  private static final List<Type> TYPES =
      List.of(
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_CAMERA, "CAMERA", "CAMERA"),
          new Type(
              ServiceInfo.FOREGROUND_SERVICE_TYPE_CONNECTED_DEVICE,
              "CONNECTED_DEVICE",
              "BLUETOOTH_ADVERTISE",
              "BLUETOOTH_CONNECT",
              "BLUETOOTH_SCAN",
              "CHANGE_NETWORK_STATE",
              "CHANGE_WIFI_STATE",
              "CHANGE_WIFI_MULTICAST_STATE",
              "NFC",
              "TRANSMIT_IR",
              "UWB_RANGING"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_DATA_SYNC, "DATA_SYNC"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_HEALTH, "HEALTH"),
          new Type(
              ServiceInfo.FOREGROUND_SERVICE_TYPE_LOCATION, "LOCATION", "ACCESS_COARSE_LOCATION"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_MEDIA_PLAYBACK, "MEDIA_PLAYBACK"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_MEDIA_PROCESSING, "MEDIA_PROCESSING"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_MEDIA_PROJECTION, "MEDIA_PROJECTION"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_MICROPHONE, "MICROPHONE", "RECORD_AUDIO"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_PHONE_CALL, "PHONE_CALL"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_REMOTE_MESSAGING, "REMOTE_MESSAGING"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_SPECIAL_USE, "SPECIAL_USE"),
          new Type(ServiceInfo.FOREGROUND_SERVICE_TYPE_SYSTEM_EXEMPTED, "SYSTEM_EXEMPTED"));

  private ForegroundRules() {}

  /** Returns the type that the service then has. */
  static int check(ServiceInfo service, Notification notification, int askedType) {
    if (notification == null) {
      throw new IllegalArgumentException("null notification");
    } else if (TargetSdk.hasRulesOf(28)) {
      Permissions.enforce("startForeground", "FOREGROUND_SERVICE");
    }
    int declared = ApiLevel.isAtLeast(29) ? service.getForegroundServiceType() : 0;
    boolean asDeclared = askedType == ServiceInfo.FOREGROUND_SERVICE_TYPE_MANIFEST;
    int type = asDeclared ? declared : askedType;
    if ((type & ~declared) != 0) {
      throw new IllegalArgumentException(
          String.format(
              "foregroundServiceType 0x%08X is not a subset of foregroundServiceType attribute"
                  + " 0x%08X in service element of manifest file",
              type, declared));
    } else if (TargetSdk.hasRulesOf(34)) {
      checkType(type, asDeclared);
    }
    return type;
  }

  private static void checkType(int type, boolean asDeclared) {
    if (type == 0 && asDeclared) {
      throw new MissingForegroundServiceTypeException("Starting FGS without a type");
    } else if (type == 0) {
      throw new InvalidForegroundServiceTypeException(
          "Starting FGS with type none has been prohibited");
    }
    for (Type each : TYPES) {
      if ((type & each.flag) != 0) {
        String what =
            "Starting FGS with type " + ServiceInfo.foregroundServiceTypeToLabel(each.flag);
        Permissions.enforce(what, "FOREGROUND_SERVICE_" + each.name);
        if (each.anyOf.length > 0) {
          Permissions.enforce(what, each.anyOf);
        }
      }
    }
  }

  /**
   * Has the app throw the RemoteServiceException of this name, or the nearest that its level has.
   */
  static void crash(String exception, String message) {
    AppBinder.tell("scheduleCrash", message, typeOf(exception));
  }

  private static int typeOf(String exception) {
    for (String prefix : List.of("android.app.RemoteServiceException$", "android.app.")) {
      try {
        return ReflectionHelpers.<Integer>getStaticField(
            Class.forName(prefix + exception), "TYPE_ID");
      } catch (ClassNotFoundException notOnThisLevel) {
        continue;
      }
    }
    return 0;
  }
}
