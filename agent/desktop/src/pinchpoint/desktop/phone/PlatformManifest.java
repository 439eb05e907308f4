package pinchpoint.desktop.phone;

import android.content.pm.PermissionInfo;
import android.content.res.AssetManager;
import android.content.res.XmlResourceParser;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** What Android's own manifest keeps from apps. It is read once, on first use. */
@SuppressWarnings("deprecation") // The mask has no successor below API level 28.
public final class PlatformManifest {
  static final String ANDROID = "http://schemas.android.com/apk/res/android";
  // The framework's resources are the first that a process loads.
  private static final int COOKIE = 1;
  private static final Set<String> BROADCASTS = new HashSet<>();
  private static final Set<String> PERMISSIONS = new HashSet<>();
  private static final Set<String> DANGEROUS = new HashSet<>();

  static {
    try (XmlResourceParser xml =
        AssetManager.getSystem().openXmlResourceParser(COOKIE, "AndroidManifest.xml")) {
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        if (xml.getEventType() == XmlPullParser.START_TAG) {
          read(xml);
        }
      }
    } catch (IOException | XmlPullParserException unreadable) {
      throw new IllegalStateException(unreadable);
    }
  }

  private PlatformManifest() {}

  /** Whether only the system may send this broadcast. */
  public static boolean protects(String action) {
    return BROADCASTS.contains(action);
  }

  /** Whether the user has no way to give this permission to an app. */
  static boolean reserves(String permission) {
    // The developer options give this one.
    return PERMISSIONS.contains(permission) && !permission.endsWith(".ACCESS_MOCK_LOCATION");
  }

  /** Whether the user is asked for this permission at run time. */
  static boolean isAskedFor(String permission) {
    return DANGEROUS.contains(permission);
  }

  private static void read(XmlResourceParser xml) {
    if (xml.getName().equals("protected-broadcast")) {
      BROADCASTS.add(xml.getAttributeValue(ANDROID, "name"));
    } else if (xml.getName().equals("permission")) {
      int level = xml.getAttributeIntValue(ANDROID, "protectionLevel", 0);
      if ((level & PermissionInfo.PROTECTION_MASK_BASE) == PermissionInfo.PROTECTION_DANGEROUS) {
        DANGEROUS.add(xml.getAttributeValue(ANDROID, "name"));
      }
      int byUser = PermissionInfo.PROTECTION_FLAG_APPOP | PermissionInfo.PROTECTION_FLAG_PRE23;
      if ((level & PermissionInfo.PROTECTION_MASK_BASE) > PermissionInfo.PROTECTION_DANGEROUS
          && (level & byUser) == 0) {
        PERMISSIONS.add(xml.getAttributeValue(ANDROID, "name"));
      }
    }
  }
}
