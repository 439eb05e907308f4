package pinchpoint.desktop.providers;

import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.Signature;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.util.Base64;
import android.util.TypedValue;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowPackageManager;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Stands in for a provider of downloadable fonts. Every font that it gives is the system's. */
public final class FontProvider extends SystemProvider {
  private static final int APP_RESOURCES = 0x7f000000;
  private static final int MAX_RESOURCE_TYPES = 32;
  private static final int MAX_FONTS = 256;

  /** What a font resource expects of its provider. */
  private record Request(String authority, String packageName, int certificates) {}

  /** Finding them is slow, and Google's libraries ask for an absent provider hundreds of times. */
  private static List<Request> requests;

  private FontProvider() {}

  /** Installs the provider that one of the app's fonts names. Returns whether there is one. */
  @SuppressWarnings("deprecation") // Android checks a font provider by the old signatures field.
  public static boolean installFor(Context app, String authority) {
    for (Request request : requestsIn(app.getResources())) {
      if (authority.equals(request.authority) && request.packageName != null) {
        ProviderInfo info = Providers.infoOf(request.packageName, authority);
        Providers.start(new FontProvider(), info);
        PackageInfo owner = new PackageInfo();
        owner.packageName = request.packageName;
        owner.applicationInfo = new ApplicationInfo(info.applicationInfo);
        owner.providers = new ProviderInfo[] {info};
        owner.signatures = signatures(app.getResources(), request.certificates);
        Shadow.<ShadowPackageManager>extract(app.getPackageManager()).installPackage(owner);
        return true;
      }
    }
    return false;
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    MatrixCursor fonts =
        new MatrixCursor(
            new String[] {
              "_id", "file_id", "font_ttc_index", "font_weight", "font_italic", "result_code"
            });
    fonts.addRow(new Object[] {1, 1, 0, 400, 0, 0});
    return fonts;
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    File font =
        new File(System.getProperty("robolectric.nativeruntime.fontdir"), "Roboto-Regular.ttf");
    return ParcelFileDescriptor.open(font, ParcelFileDescriptor.MODE_READ_ONLY);
  }

  /** Goes by id, because shrinkers rename resources and their files. */
  private static synchronized List<Request> requestsIn(Resources resources) {
    if (requests != null) {
      return requests;
    }
    requests = new ArrayList<>();
    for (int type = 1; type <= MAX_RESOURCE_TYPES; type++) {
      for (int entry = 0; entry < MAX_FONTS; entry++) {
        int id = APP_RESOURCES | type << 16 | entry;
        TypedValue file = new TypedValue();
        try {
          if (!resources.getResourceTypeName(id).equals("font")) {
            break;
          }
          resources.getValue(id, file, /* resolveRefs= */ true);
          if (String.valueOf(file.string).endsWith(".xml")) {
            requests.add(read(resources, id));
          }
        } catch (Resources.NotFoundException | IOException | XmlPullParserException noFont) {
          // Ids have gaps, and a broken font fails when the app loads it.
        }
      }
    }
    return requests;
  }

  private static Request read(Resources resources, int id)
      throws IOException, XmlPullParserException {
    String authority = null;
    String packageName = null;
    int certificates = 0;
    try (XmlResourceParser xml = resources.getXml(id)) {
      while (xml.next() == XmlPullParser.START_DOCUMENT) {}
      for (int i = 0; i < xml.getAttributeCount(); i++) {
        switch (xml.getAttributeName(i)) {
          case "fontProviderAuthority" -> authority = text(resources, xml, i);
          case "fontProviderPackage" -> packageName = text(resources, xml, i);
          case "fontProviderCerts" -> certificates = xml.getAttributeResourceValue(i, 0);
          default -> {}
        }
      }
    }
    return new Request(authority, packageName, certificates);
  }

  private static String text(Resources resources, XmlResourceParser xml, int attribute) {
    int reference = xml.getAttributeResourceValue(attribute, 0);
    return reference != 0 ? resources.getString(reference) : xml.getAttributeValue(attribute);
  }

  /** The resource is a set of certificates, or a list of such sets of which any will do. */
  private static Signature[] signatures(Resources resources, int certificates) {
    if (certificates == 0) {
      return new Signature[0];
    }
    TypedArray sets = resources.obtainTypedArray(certificates);
    boolean nested = sets.length() > 0 && sets.getType(0) == TypedValue.TYPE_REFERENCE;
    int set = nested ? sets.getResourceId(0, 0) : certificates;
    sets.recycle();
    return Arrays.stream(resources.getStringArray(set))
        .map(encoded -> new Signature(Base64.decode(encoded, Base64.DEFAULT)))
        .toArray(Signature[]::new);
  }
}
