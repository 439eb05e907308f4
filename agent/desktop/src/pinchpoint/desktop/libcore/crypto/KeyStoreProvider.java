package pinchpoint.desktop.libcore.crypto;

import java.security.Provider;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Android's key store, in software. As on a phone, a second provider works with its keys. */
final class KeyStoreProvider {
  /** The app's entries by alias. They last as long as its data. */
  static final Map<String, Store.Item> ENTRIES = new ConcurrentSkipListMap<>();

  private static final List<String> DIGESTS = List.of("1", "224", "256", "384", "512");
  private static final List<String> CIPHERS =
      List.of(
          "AES/CBC/NoPadding",
          "AES/CBC/PKCS7Padding",
          "AES/CTR/NoPadding",
          "AES/ECB/NoPadding",
          "AES/ECB/PKCS7Padding",
          "AES/GCM/NoPadding",
          "RSA/ECB/NoPadding",
          "RSA/ECB/OAEPPadding",
          "RSA/ECB/PKCS1Padding");

  private KeyStoreProvider() {}

  static Provider forKeys() {
    ListedProvider provider = new ListedProvider("AndroidKeyStore");
    provider.add("KeyStore", "AndroidKeyStore", () -> new Store(ENTRIES));
    for (String algorithm : List.of("EC", "RSA")) {
      provider.add("KeyPairGenerator", algorithm, () -> new PairGenerator(algorithm));
      provider.add("KeyFactory", algorithm, KeyInfos.OfPrivateKeys::new);
    }
    provider.add("KeyAgreement", "ECDH", StoredKey.class::isInstance, StoreAgreement::new);
    addSecret(provider, "AES", 128);
    for (String digest : DIGESTS) {
      addSecret(provider, "HmacSHA" + digest, digest.equals("1") ? 160 : Integer.parseInt(digest));
    }
    return provider;
  }

  static Provider forOperations() {
    ListedProvider provider = new ListedProvider("AndroidKeyStoreBCWorkaround");
    CIPHERS.forEach(name -> addCipher(provider, name));
    for (String name : List.of("MD5withRSA", "NONEwithRSA", "NONEwithECDSA")) {
      addSignature(provider, name);
    }
    for (String digest : DIGESTS) {
      String mac = "HmacSHA" + digest;
      provider.add("Mac", mac, StoredKey.class::isInstance, () -> new StoreMac(mac));
      addCipher(provider, "RSA/ECB/OAEPWithSHA-" + digest + "AndMGF1Padding");
      for (String scheme : List.of("RSA", "RSA/PSS", "ECDSA")) {
        addSignature(provider, "SHA" + digest + "with" + scheme);
      }
    }
    return provider;
  }

  private static void addSecret(ListedProvider provider, String algorithm, int bits) {
    provider.add("KeyGenerator", algorithm, () -> new SecretGenerator(algorithm, bits));
    provider.add("SecretKeyFactory", algorithm, KeyInfos.OfSecretKeys::new);
  }

  private static void addCipher(ListedProvider provider, String name) {
    provider.add("Cipher", name, StoredKey.class::isInstance, () -> new StoreCipher(name));
  }

  private static void addSignature(ListedProvider provider, String name) {
    provider.add("Signature", name, StoredKey.class::isInstance, () -> new StoreSignature(name));
  }
}
