package pinchpoint.desktop.phone;

import android.content.ComponentName;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PermissionInfo;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import android.os.Build;
import android.os.Process;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.robolectric.util.ReflectionHelpers;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** The packages that every phone has, as the package manager describes them. */
public final class StockPackages {
  public static final String WEB_VIEW = "com.android.webview";
  public static final String WEB_VERSION = "124.0.6367.219";
  public static final ComponentName KEYBOARD =
      ComponentName.unflattenFromString("com.android.inputmethod.latin/.LatinIME");

  private static final Map<String, String> LABELS =
      new TreeMap<>(
          Map.of(
              "android",
              "Android System",
              WEB_VIEW,
              "Android System WebView",
              KEYBOARD.getPackageName(),
              "Android Keyboard",
              "com.android.systemui",
              "System UI",
              "com.android.phone",
              "Phone Services",
              "com.android.permissioncontroller",
              "Permission controller",
              "com.android.externalstorage",
              "External Storage"));

  private static final Set<String> ALWAYS_SEEN;

  static {
    for (String provider :
        List.of("calendar", "contacts", "downloads", "media", "settings", "telephony")) {
      LABELS.put("com.android.providers." + provider, provider + " storage");
    }
    ALWAYS_SEEN = Set.copyOf(LABELS.keySet());
    StockApps.all().forEach(app -> LABELS.putIfAbsent(app.packageName(), app.label()));
  }

  private StockPackages() {}

  public static List<PackageInfo> all() {
    return LABELS.keySet().stream().map(StockPackages::find).filter(Objects::nonNull).toList();
  }

  /** Null if there is no such package, or if the app may not see it. */
  public static PackageInfo find(String name) {
    if (name == null
        || !LABELS.containsKey(name)
        || !ALWAYS_SEEN.contains(name) && !Queries.sees(name)) {
      return null;
    }
    boolean isWeb = name.equals(WEB_VIEW) || name.endsWith(".chrome");
    PackageInfo info = new PackageInfo();
    info.packageName = name;
    info.versionName = isWeb ? WEB_VERSION : Build.VERSION.RELEASE;
    // Its setter needs API level 28.
    ReflectionHelpers.setField(info, "versionCode", isWeb ? 636_721_933 : Build.VERSION.SDK_INT);
    ApplicationInfo app = new ApplicationInfo();
    app.packageName = name;
    app.processName = name;
    app.nonLocalizedLabel = LABELS.get(name);
    app.flags = ApplicationInfo.FLAG_SYSTEM | ApplicationInfo.FLAG_INSTALLED;
    app.uid =
        name.equals("android")
            ? Process.SYSTEM_UID
            : Process.FIRST_APPLICATION_UID + List.copyOf(LABELS.keySet()).indexOf(name);
    app.targetSdkVersion = Build.VERSION.SDK_INT;
    app.sourceDir = "/system/app/" + name + ".apk";
    app.publicSourceDir = app.sourceDir;
    app.dataDir = "/data/user/0/" + name;
    info.applicationInfo = app;
    return info;
  }

  /** One that Android's own manifest declares, or null. */
  public static PermissionInfo permission(String name) {
    try (XmlResourceParser xml =
        AssetManager.getSystem().openXmlResourceParser(1, "AndroidManifest.xml")) {
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        if (xml.getEventType() == XmlPullParser.START_TAG
            && xml.getName().equals("permission")
            && xml.getAttributeValue(PlatformManifest.ANDROID, "name").equals(name)) {
          return permissionAt(xml, name);
        }
      }
      return null;
    } catch (IOException | XmlPullParserException unreadable) {
      throw new IllegalStateException(unreadable);
    }
  }

  @SuppressWarnings("deprecation") // Apps still read protectionLevel.
  private static PermissionInfo permissionAt(XmlResourceParser xml, String name) {
    PermissionInfo info = new PermissionInfo();
    info.name = name;
    info.packageName = "android";
    info.protectionLevel = xml.getAttributeIntValue(PlatformManifest.ANDROID, "protectionLevel", 0);
    info.group = xml.getAttributeValue(PlatformManifest.ANDROID, "permissionGroup");
    info.labelRes = xml.getAttributeResourceValue(PlatformManifest.ANDROID, "label", 0);
    info.descriptionRes = xml.getAttributeResourceValue(PlatformManifest.ANDROID, "description", 0);
    return info;
  }
}
