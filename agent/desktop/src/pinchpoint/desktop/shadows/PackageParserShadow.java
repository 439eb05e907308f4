package pinchpoint.desktop.shadows;

import android.content.pm.ApplicationInfo;
import android.content.pm.PackageParser;
import java.io.File;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowPackageParser;

/** Parses the app once for all its restarts, and completes it as an installer would. */
@Implements(value = PackageParser.class, isInAndroidSdk = false)
@SuppressWarnings("deprecation") // It is the parser that Robolectric uses.
public class PackageParserShadow extends ShadowPackageParser {
  private static File installedFrom;
  private static PackageParser.Package installed;
  private static ApplicationInfo declared = new ApplicationInfo();

  @RealObject private PackageParser parser;

  /** The manifest's own values, some of which Robolectric overwrites in the installed package. */
  public static ApplicationInfo declared() {
    return declared;
  }

  @Implementation
  protected PackageParser.Package parsePackage(File file, int flags)
      throws PackageParser.PackageParserException {
    if (file.equals(installedFrom)) {
      return installed;
    }
    PackageParser.Package parsed = parser.parsePackage(file, flags, /* useCaches= */ false);
    if (installed == null) {
      // Robolectric takes the code path for the base APK, though for a split set it is the folder.
      parsed.codePath = parsed.baseCodePath;
      parsed.applicationInfo.splitNames = parsed.splitNames;
      parsed.applicationInfo.splitSourceDirs = parsed.splitCodePaths;
      parsed.applicationInfo.splitPublicSourceDirs = parsed.splitCodePaths;
      parsed.applicationInfo.metaData = parsed.mAppMetaData;
      parsed.applicationInfo.nativeLibraryDir = new File(file, "lib").getPath();
      BackOptIn.addTo(parsed);
      declared = new ApplicationInfo(parsed.applicationInfo);
      installedFrom = file;
      installed = parsed;
    }
    return parsed;
  }
}
