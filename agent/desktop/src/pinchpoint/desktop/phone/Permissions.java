package pinchpoint.desktop.phone;

import android.app.Application;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowApplication;
import org.robolectric.shadows.ShadowPackageManager;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.Lasting;
import pinchpoint.desktop.platform.TargetSdk;

/**
 * The app's permissions. It starts with all that its manifest asks for and a user can give. A name
 * without a dot is one of android.permission.
 */
public final class Permissions {
  /** An app that targets less than {@code below} gets the new permissions with the old one. */
  private record Split(String old, int below, String... added) {}

  private static final int ANY_TARGET = Integer.MAX_VALUE;
  private static final String[] NEARBY = {
    "BLUETOOTH_CONNECT", "BLUETOOTH_SCAN", "BLUETOOTH_ADVERTISE"
  };
  private static final List<Split> SPLITS =
      List.of(
          new Split("WRITE_EXTERNAL_STORAGE", ANY_TARGET, "READ_EXTERNAL_STORAGE"),
          new Split("ACCESS_FINE_LOCATION", ANY_TARGET, "ACCESS_COARSE_LOCATION"),
          new Split("READ_CONTACTS", 16, "READ_CALL_LOG"),
          new Split("WRITE_CONTACTS", 16, "WRITE_CALL_LOG"),
          new Split("ACCESS_COARSE_LOCATION", 29, "ACCESS_BACKGROUND_LOCATION"),
          new Split("READ_EXTERNAL_STORAGE", 29, "ACCESS_MEDIA_LOCATION"),
          new Split("BLUETOOTH", 31, NEARBY),
          new Split("BLUETOOTH_ADMIN", 31, NEARBY),
          new Split(
              "READ_EXTERNAL_STORAGE",
              33,
              "READ_MEDIA_AUDIO",
              "READ_MEDIA_IMAGES",
              "READ_MEDIA_VIDEO"));

  private static final Set<String> GRANTABLE = ConcurrentHashMap.newKeySet();
  private static final Set<String> REVOKED = ConcurrentHashMap.newKeySet();

  /** Those that the app was told it had, when it last asked. */
  private static final Set<String> PROMISED = ConcurrentHashMap.newKeySet();

  /** The run-time ones that the app has checked or needed lately. */
  private static final Set<String> NEEDED = new ConcurrentSkipListSet<>();

  private static volatile boolean userRefuses;
  private static volatile boolean startsWithout;

  private Permissions() {}

  public static void grantAll() {
    List.of(GRANTABLE, REVOKED, PROMISED, NEEDED).forEach(Set::clear);
    requested().stream().filter(name -> !PlatformManifest.reserves(name)).forEach(GRANTABLE::add);
    for (Split split : SPLITS) {
      if (GRANTABLE.contains(fullName(split.old)) && !TargetSdk.isAtLeast(split.below)) {
        Stream.of(split.added).map(Permissions::fullName).forEach(GRANTABLE::add);
      }
    }
    if (!TargetSdk.isAtLeast(33)) {
      GRANTABLE.add(fullName("POST_NOTIFICATIONS"));
    }
    userRefuses = Lasting.keep("refuses permissions", () -> userRefuses).orElse(false);
    boolean withholds = userRefuses || startsWithout;
    startsWithout = false;
    GRANTABLE.forEach(name -> set(name, !(withholds && canBeRefused(name))));
    // An app from before runtime permissions is never refused one that it has asked for.
    if (!TargetSdk.isAtLeast(23)) {
      PROMISED.addAll(GRANTABLE);
    }
  }

  /** As in Settings, which ends the process. Call it just before that is saved. */
  public static void refuseInNextProcess() {
    userRefuses = true;
  }

  /** As after installing: the next process has only those that it asks for. */
  public static void withholdInNextProcess() {
    startsWithout = true;
  }

  /** The user answers the app's request. After a refusal, the app is told to explain itself. */
  static void ask(String name) {
    if (userRefuses && canBeRefused(name)) {
      Shadow.<ShadowPackageManager>extract(RuntimeEnvironment.getApplication().getPackageManager())
          .setShouldShowRequestPermissionRationale(name, true);
    } else if (TargetSdk.isAtLeast(26)) {
      grantWithSplits(name);
    } else {
      // An older app gets the whole group. Giving it every group blames it for nothing.
      GRANTABLE.forEach(each -> set(each, !userRefuses || isGranted(each)));
    }
  }

  private static void grantWithSplits(String name) {
    set(name, true);
    for (Split split : SPLITS) {
      if (fullName(split.old).equals(name) && !TargetSdk.isAtLeast(split.below)) {
        Stream.of(split.added).map(Permissions::fullName).forEach(Permissions::grantWithSplits);
      }
    }
  }

  public static List<String> drainNeeded() {
    List<String> needed = List.copyOf(NEEDED);
    needed.forEach(NEEDED::remove);
    return needed;
  }

  /** Android shields an older app from a refusal, by giving it empty answers. */
  private static boolean canBeRefused(String name) {
    return name != null
        && GRANTABLE.contains(name)
        && PlatformManifest.isAskedFor(name)
        && TargetSdk.isAtLeast(name.endsWith(".POST_NOTIFICATIONS") ? 33 : 23);
  }

  private static void noteNeeded(String name) {
    if (canBeRefused(name) && Caller.isApp()) {
      NEEDED.add(name);
    }
  }

  public static void set(String name, boolean granted) {
    if (name == null || !GRANTABLE.contains(name)) {
      return;
    }
    ShadowApplication context = Shadow.extract(RuntimeEnvironment.getApplication());
    if (granted) {
      REVOKED.remove(name);
      context.grantPermissions(name);
    } else {
      REVOKED.add(name);
      context.denyPermissions(name);
    }
  }

  /** Whether the app has at least one of these. */
  public static boolean holds(String... anyOf) {
    // A phone ends the app with the revocation, so there it never acts on an earlier answer.
    return Stream.of(anyOf)
        .map(Permissions::fullName)
        .anyMatch(name -> isGranted(name) || PROMISED.contains(name));
  }

  /** Whether the call being answered must be refused. The device's own calls never are. */
  public static boolean refuses(String... anyOf) {
    Stream.of(anyOf).map(Permissions::fullName).forEach(Permissions::noteNeeded);
    return !holds(anyOf) && Caller.isApp();
  }

  /** Throws SecurityException if {@link #refuses}. {@code what} names the call or the provider. */
  public static void enforce(String what, String... anyOf) {
    if (refuses(anyOf)) {
      String names =
          Stream.of(anyOf).map(Permissions::fullName).collect(Collectors.joining(" or "));
      throw new SecurityException("Permission Denial: " + what + " requires " + names);
    }
  }

  /** The app is being told whether it has this permission. */
  public static void noteChecked(String name) {
    if (canBeRefused(name)) {
      NEEDED.add(name);
    }
    if (isGranted(name)) {
      PROMISED.add(name);
    } else if (TargetSdk.isAtLeast(23)) {
      PROMISED.remove(name);
    }
  }

  static boolean isRevoked(String name) {
    return GRANTABLE.contains(fullName(name)) && !holds(name);
  }

  private static boolean isGranted(String name) {
    return GRANTABLE.contains(name) && !REVOKED.contains(name);
  }

  private static String fullName(String name) {
    return name.contains(".") ? name : "android.permission." + name;
  }

  private static List<String> requested() {
    Application app = RuntimeEnvironment.getApplication();
    String[] names =
        Shadow.<ShadowPackageManager>extract(app.getPackageManager())
            .getInternalMutablePackageInfo(app.getPackageName())
            .requestedPermissions;
    return names == null ? List.of() : List.of(names);
  }
}
