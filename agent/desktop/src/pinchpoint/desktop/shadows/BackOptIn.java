package pinchpoint.desktop.shadows;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import java.io.IOException;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import pinchpoint.desktop.platform.ApiLevel;

/** Reads {@code enableOnBackInvokedCallback}, which came after the parser that Robolectric uses. */
@SuppressWarnings("deprecation")
final class BackOptIn {
  private static final String ANDROID = "http://schemas.android.com/apk/res/android";
  private static final String ATTRIBUTE = "enableOnBackInvokedCallback";

  private BackOptIn() {}

  static void addTo(PackageParser.Package parsed) {
    if (!ApiLevel.isAtLeast(33)) {
      return;
    }
    try (AssetManager assets = new AssetManager();
        XmlResourceParser xml =
            assets.openXmlResourceParser(
                assets.addAssetPath(parsed.baseCodePath), "AndroidManifest.xml")) {
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        if (xml.getEventType() == XmlPullParser.START_TAG) {
          read(xml, parsed);
        }
      }
    } catch (IOException | XmlPullParserException unreadable) {
      throw new IllegalStateException(unreadable);
    }
  }

  private static void read(XmlResourceParser xml, PackageParser.Package parsed) {
    ApplicationInfo app = parsed.applicationInfo;
    boolean byDefault = ApiLevel.isAtLeast(36) && app.targetSdkVersion >= 36;
    boolean isOn = xml.getAttributeBooleanValue(ANDROID, ATTRIBUTE, byDefault);
    if (xml.getName().equals("application") && isOn) {
      app.privateFlagsExt |= ApplicationInfo.PRIVATE_FLAG_EXT_ENABLE_ON_BACK_INVOKED_CALLBACK;
    }
    boolean isGiven = xml.getAttributeValue(ANDROID, ATTRIBUTE) != null;
    if (xml.getName().equals("activity") && isGiven && ApiLevel.isAtLeast(34)) {
      String name = String.valueOf(xml.getAttributeValue(ANDROID, "name"));
      String inPackage = parsed.packageName + (name.startsWith(".") ? "" : ".") + name;
      for (PackageParser.Activity each : parsed.activities) {
        if (each.className.equals(name) || each.className.equals(inPackage)) {
          each.info.privateFlags |=
              isOn
                  ? ActivityInfo.PRIVATE_FLAG_ENABLE_ON_BACK_INVOKED_CALLBACK
                  : ActivityInfo.PRIVATE_FLAG_DISABLE_ON_BACK_INVOKED_CALLBACK;
        }
      }
    }
  }
}
