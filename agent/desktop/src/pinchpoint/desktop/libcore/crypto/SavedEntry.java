package pinchpoint.desktop.libcore.crypto;

import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import pinchpoint.desktop.platform.Lasting;

/** An entry of the key store, as it lasts from one process to the next. It may have no key. */
record SavedEntry(String alias, SavedKey key, List<byte[]> chain, Date created)
    implements Serializable {

  private record SavedKey(String algorithm, boolean isSecret, byte[] encoded, Policy policy)
      implements Serializable {
    Key material() throws GeneralSecurityException {
      return isSecret
          ? new SecretKeySpec(encoded, algorithm)
          : KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
    }
  }

  static void restoreAll() {
    Lasting.keep(
            "keys",
            () ->
                KeyStoreProvider.ENTRIES.entrySet().stream()
                    .map(each -> of(each.getKey(), each.getValue()))
                    .toList())
        .ifPresent(
            all -> all.forEach(each -> KeyStoreProvider.ENTRIES.put(each.alias, each.item())));
  }

  private static SavedEntry of(String alias, Store.Item item) {
    StoredKey key = item.key();
    List<byte[]> chain = new ArrayList<>();
    try {
      for (Certificate each : item.chain()) {
        chain.add(each.getEncoded());
      }
    } catch (GeneralSecurityException unencodable) {
      throw new IllegalStateException(unencodable);
    }
    SavedKey saved =
        key == null
            ? null
            : new SavedKey(
                key.getAlgorithm(),
                key instanceof SecretKey,
                key.material.getEncoded(),
                key.policy);
    return new SavedEntry(alias, saved, chain, item.created());
  }

  private Store.Item item() {
    try {
      List<Certificate> certificates = new ArrayList<>();
      for (byte[] each : chain) {
        certificates.add(
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(each)));
      }
      StoredKey stored = key == null ? null : StoredKey.of(alias, key.material(), key.policy);
      return new Store.Item(stored, certificates, created);
    } catch (GeneralSecurityException undecodable) {
      throw new IllegalStateException(undecodable);
    }
  }
}
