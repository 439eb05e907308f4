package pinchpoint.desktop.phone;

import android.content.Context;
import android.content.Intent;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import android.net.Uri;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.robolectric.RuntimeEnvironment;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import pinchpoint.desktop.platform.TargetSdk;

/** The other apps that an app may see. From API level 30, its manifest must ask for most. */
final class Queries {
  private static final Set<String> ALWAYS_SEEN =
      Set.of(
          "android",
          "com.android.settings",
          "com.android.documentsui",
          "com.android.packageinstaller");

  private static Queries declared;

  private final Set<String> packages = new HashSet<>(ALWAYS_SEEN);
  private boolean seesAll;

  private Queries() {}

  static synchronized boolean sees(String packageName) {
    if (!TargetSdk.hasRulesOf(30) || Permissions.holds("QUERY_ALL_PACKAGES")) {
      return true;
    } else if (declared == null) {
      declared = new Queries();
      declared.read(RuntimeEnvironment.getApplication());
    }
    return declared.seesAll || declared.packages.contains(packageName);
  }

  private void read(Context app) {
    AssetManager assets = app.getAssets();
    int cookie = assets.findCookieForPath(app.getApplicationInfo().sourceDir);
    try (XmlResourceParser xml = assets.openXmlResourceParser(cookie, "AndroidManifest.xml")) {
      Map<String, String> intent = new HashMap<>();
      boolean inQueries = false;
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        if ("queries".equals(xml.getName())) {
          inQueries = xml.getEventType() == XmlPullParser.START_TAG;
        } else if (inQueries && xml.getEventType() == XmlPullParser.START_TAG) {
          readTag(xml, intent);
        } else if (inQueries && "intent".equals(xml.getName())) {
          add(intent);
          intent.clear();
        }
      }
    } catch (IOException | XmlPullParserException unreadable) {
      seesAll = true;
    }
  }

  private void readTag(XmlResourceParser xml, Map<String, String> intent) {
    for (String attribute : List.of("name", "scheme", "mimeType")) {
      String value = xml.getAttributeValue(PlatformManifest.ANDROID, attribute);
      if (value != null && xml.getName().equals("package")) {
        packages.add(value);
      } else if (value != null) {
        intent.put(attribute.equals("name") ? xml.getName() : attribute, value);
      }
    }
  }

  private void add(Map<String, String> parts) {
    String scheme = parts.get("scheme");
    String action = parts.get("action");
    Intent intent = new Intent(action, scheme == null ? null : Uri.fromParts(scheme, "", null));
    if (parts.containsKey("category")) {
      intent.addCategory(parts.get("category"));
    }
    // Each of the stock apps has a launcher's activity.
    seesAll |=
        Intent.ACTION_MAIN.equals(action)
            && (intent.getCategories() == null || intent.hasCategory(Intent.CATEGORY_LAUNCHER));
    seesAll |= "*".equals(scheme) || "*".equals(action);
    StockApps.taking(intent, parts.get("mimeType")).forEach(app -> packages.add(app.packageName()));
    if ("android.support.customtabs.action.CustomTabsService".equals(action)) {
      packages.add("com.android.chrome");
    }
  }
}
