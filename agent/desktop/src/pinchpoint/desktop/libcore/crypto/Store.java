package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyProperties;
import android.security.keystore.KeyProtection;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.SecretKey;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A key store that the system keeps, and so is neither loaded nor saved. */
final class Store extends KeyStoreSpi {
  /** A trusted certificate has no key, and a secret key no chain. */
  record Item(StoredKey key, List<Certificate> chain, Date created) {
    Item(StoredKey key, Certificate... chain) {
      this(key, List.of(chain), new Date());
    }
  }

  private static final Item NONE = new Item(null, List.of(), null);

  private final Map<String, Item> items;
  private final boolean ofAuthorities;

  Store(Map<String, Item> items) {
    this(items, false);
  }

  private Store(Map<String, Item> items, boolean ofAuthorities) {
    this.items = items;
    this.ofAuthorities = ofAuthorities;
  }

  /** Those that this machine trusts, once it is loaded. */
  static Store ofAuthorities() {
    return new Store(new TreeMap<>(), true);
  }

  @Override
  public void engineLoad(InputStream stream, char[] password) {
    if (stream != null || password != null && !ofAuthorities) {
      throw new IllegalArgumentException(
          (stream != null ? "InputStream" : "password") + " not supported");
    } else if (ofAuthorities) {
      try {
        TrustManagerFactory system = TrustManagerFactory.getInstance("PKIX");
        system.init((KeyStore) null);
        X509TrustManager trust = (X509TrustManager) system.getTrustManagers()[0];
        for (Certificate each : trust.getAcceptedIssuers()) {
          items.put("system:%08x.0".formatted(each.hashCode()), new Item(null, each));
        }
      } catch (GeneralSecurityException unreadable) {
        throw new IllegalStateException(unreadable);
      }
    }
  }

  @Override
  public void engineStore(OutputStream stream, char[] password) {
    throw new UnsupportedOperationException("Can not serialize AndroidKeyStore to OutputStream");
  }

  @Override
  public KeyStore.Entry engineGetEntry(String alias, KeyStore.ProtectionParameter protection) {
    Item item = item(alias);
    if (item.key instanceof PrivateKey key) {
      return new KeyStore.PrivateKeyEntry(key, engineGetCertificateChain(alias));
    } else if (item.key instanceof SecretKey key) {
      return new KeyStore.SecretKeyEntry(key);
    }
    return item == NONE ? null : new KeyStore.TrustedCertificateEntry(item.chain.get(0));
  }

  @Override
  public void engineSetEntry(
      String alias, KeyStore.Entry entry, KeyStore.ProtectionParameter protection)
      throws KeyStoreException {
    Policy policy = protection instanceof KeyProtection given ? Policy.of(given) : null;
    if (entry instanceof KeyStore.PrivateKeyEntry pair) {
      put(alias, pair.getPrivateKey(), policy, pair.getCertificateChain());
    } else if (entry instanceof KeyStore.SecretKeyEntry secret) {
      put(alias, secret.getSecretKey(), policy);
    } else if (entry instanceof KeyStore.TrustedCertificateEntry trusted) {
      engineSetCertificateEntry(alias, trusted.getTrustedCertificate());
    } else {
      throw new KeyStoreException("Entry must be a key or a certificate; was " + entry);
    }
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain)
      throws KeyStoreException {
    if (password != null && password.length > 0) {
      throw new KeyStoreException("entries cannot be protected with passwords");
    }
    put(alias, key, null, chain == null ? new Certificate[0] : chain);
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    throw new KeyStoreException("Operation not supported because key encoding is unknown");
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate)
      throws KeyStoreException {
    if (engineIsKeyEntry(alias)) {
      throw new KeyStoreException("Entry exists and is not a trusted certificate");
    }
    items.put(alias, new Item(null, certificate));
  }

  @Override
  public Key engineGetKey(String alias, char[] password) {
    return item(alias).key;
  }

  @Override
  public Certificate[] engineGetCertificateChain(String alias) {
    List<Certificate> chain = item(alias).chain;
    return chain.isEmpty() ? null : chain.toArray(Certificate[]::new);
  }

  @Override
  public Certificate engineGetCertificate(String alias) {
    return item(alias).chain.stream().findFirst().orElse(null);
  }

  @Override
  public Date engineGetCreationDate(String alias) {
    return item(alias).created;
  }

  @Override
  public void engineDeleteEntry(String alias) {
    items.remove(alias);
  }

  @Override
  public Enumeration<String> engineAliases() {
    return Collections.enumeration(List.copyOf(items.keySet()));
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return items.containsKey(alias);
  }

  @Override
  public int engineSize() {
    return items.size();
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return item(alias).key != null;
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return engineContainsAlias(alias) && !engineIsKeyEntry(alias);
  }

  @Override
  public String engineGetCertificateAlias(Certificate certificate) {
    return items.keySet().stream()
        .filter(alias -> item(alias).chain.indexOf(certificate) == 0)
        .findFirst()
        .orElse(null);
  }

  private Item item(String alias) {
    return items.getOrDefault(alias, NONE);
  }

  private void put(String alias, Key key, Policy policy, Certificate... chain)
      throws KeyStoreException {
    if (key instanceof StoredKey stored) {
      if (!stored.alias.equals(alias)) {
        throw new KeyStoreException("Can only replace keys with same alias: " + stored.alias);
      }
      items.put(alias, new Item(stored, chain));
    } else if (policy == null && key instanceof SecretKey) {
      throw new KeyStoreException(
          "Protection parameters must be specified when importing a symmetric key");
    } else {
      Policy applied = policy == null ? Policy.open(KeyProperties.ORIGIN_IMPORTED) : policy;
      items.put(alias, new Item(StoredKey.of(alias, key, applied), chain));
    }
  }
}
