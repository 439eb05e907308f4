package pinchpoint.desktop.phone;

import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.Signature;
import android.content.pm.SigningInfo;
import com.android.apksig.ApkVerifier;
import com.android.apksig.apk.ApkFormatException;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowSigningInfo;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.platform.ApiLevel;

/** The app's signers. They are read when first asked for, since that hashes the whole APK. */
@SuppressWarnings("deprecation") // Apps still ask for GET_SIGNATURES.
public final class Certificates {
  private static List<Signature> signers;

  private Certificates() {}

  public static PackageInfo addIfAsked(PackageInfo info, long flags) {
    int asking = PackageManager.GET_SIGNATURES | PackageManager.GET_SIGNING_CERTIFICATES;
    if ((flags & asking) == 0
        || !info.packageName.equals(RuntimeEnvironment.getApplication().getPackageName())) {
      return info;
    }
    info.signatures = signersOf(info.applicationInfo.sourceDir).toArray(Signature[]::new);
    if (ApiLevel.isAtLeast(28)) {
      info.signingInfo = new SigningInfo();
      Shadow.<ShadowSigningInfo>extract(info.signingInfo).setSignatures(info.signatures);
    }
    return info;
  }

  private static synchronized List<Signature> signersOf(String apk) {
    if (signers == null) {
      try {
        signers = read(new File(apk));
      } catch (IOException | ApkFormatException | GeneralSecurityException unreadable) {
        throw new IllegalStateException("cannot read the APK's signature", unreadable);
      }
    }
    return signers;
  }

  private static List<Signature> read(File apk)
      throws IOException, ApkFormatException, GeneralSecurityException {
    ApkVerifier.Result verified =
        new ApkVerifier.Builder(apk).setMinCheckedPlatformVersion(28).build().verify();
    List<Signature> found = new ArrayList<>();
    for (X509Certificate certificate : verified.getSignerCertificates()) {
      found.add(new Signature(certificate.getEncoded()));
    }
    if (found.isEmpty()) {
      // No app expects an empty list, because a phone would not have installed it.
      throw Marks.thrown(
          new IllegalStateException("the app asks for its signature, and the APK has no valid one"),
          Rule.MISSING_FRAMEWORK.at("the signature of an unsigned APK"));
    }
    return found;
  }
}
