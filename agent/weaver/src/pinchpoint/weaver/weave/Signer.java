package pinchpoint.weaver.weave;

import com.android.apksig.ApkSigner;
import com.android.apksig.KeyConfig;
import com.android.apksig.apk.ApkFormatException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import pinchpoint.weaver.dex.BadInput;

/** Signs APKs with one key, as all the splits of an app must be. */
final class Signer {
  /** Older versions of Android know only the JAR signature. */
  private static final int FIRST_SDK_WITH_V2 = 24;

  private final ApkSigner.SignerConfig config;
  private final int minSdk;

  Signer(Request.Key key) {
    minSdk = key.minSdk();
    try {
      KeyStore store =
          KeyStore.getInstance(Path.of(key.store()).toFile(), key.storePassword().toCharArray());
      String alias = key.alias() != null ? key.alias() : onlyAlias(store);
      if (!(store.getKey(alias, key.keyPassword().toCharArray()) instanceof PrivateKey secret)) {
        throw new BadInput("the key store has no key named " + alias + "; correct --key-alias");
      }
      List<X509Certificate> chain =
          Stream.of(store.getCertificateChain(alias)).map(X509Certificate.class::cast).toList();
      config = new ApkSigner.SignerConfig.Builder("CERT", new KeyConfig.Jca(secret), chain).build();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException refusal) {
      throw new BadInput(
          "the key cannot be read ("
              + refusal.getMessage()
              + "); check the key store and its passwords");
    }
  }

  void sign(Path unsigned, Path signed) throws IOException {
    try {
      new ApkSigner.Builder(List.of(config))
          .setInputApk(unsigned.toFile())
          .setOutputApk(signed.toFile())
          .setMinSdkVersion(minSdk)
          .setV1SigningEnabled(minSdk < FIRST_SDK_WITH_V2)
          .setV4SigningEnabled(false)
          .setAlignmentPreserved(false)
          .setLibraryPageAlignmentBytes(Repackager.LIBRARY_ALIGNMENT)
          .build()
          .sign();
    } catch (ApkFormatException | GeneralSecurityException refusal) {
      throw new BadInput("signing failed: " + refusal.getMessage());
    }
  }

  private static String onlyAlias(KeyStore store) throws GeneralSecurityException {
    List<String> aliases = Collections.list(store.aliases());
    if (aliases.size() != 1) {
      throw new BadInput("the key store holds " + aliases + "; choose one with --key-alias");
    }
    return aliases.get(0);
  }
}
