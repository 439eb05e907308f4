package example.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The security providers, by libcore's security.properties and Providers.java. */
public class Crypto extends Checks {
  private static final SecretKeySpec KEY = new SecretKeySpec(new byte[16], "AES");

  @Override
  void check() throws Exception {
    gives("AndroidOpenSSL", () -> MessageDigest.getInstance("SHA-256").getProvider().getName());
    gives(16, () -> encrypt(Cipher.getInstance("AES/CBC/PKCS7Padding"), true));
    gives(17, () -> encrypt(Cipher.getInstance("AES/GCM/NoPadding", "AndroidOpenSSL"), true));
    gives(16, () -> encrypt(Cipher.getInstance("AES", "BC"), false));
    gives(32, Crypto::derivedLength);
    gives("BKS", KeyStore::getDefaultType);
    gives(true, Crypto::survivesSaving);
    gives(null, () -> Security.getProvider("SUN"));
    fails(NoSuchProviderException.class, () -> Cipher.getInstance("AES", "SunJCE"));
    fails(NoSuchProviderException.class, () -> SecureRandom.getInstance("SHA1PRNG", "Crypto"));
    fails(NoSuchAlgorithmException.class, () -> MessageDigest.getInstance("MD2"));
    fails(NoSuchAlgorithmException.class, () -> MessageDigest.getInstance("SHA-1", "BC"));
    fails(NoSuchAlgorithmException.class, () -> KeyFactory.getInstance("RSA", "BC"));
    fails(KeyStoreException.class, () -> KeyStore.getInstance("JKS"));

    KeyStore authorities = KeyStore.getInstance("AndroidCAStore");
    authorities.load(null, null);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("X509");
    trust.init(authorities);
    KeyManagerFactory.getInstance("X509");
    SSLContext tls = SSLContext.getInstance("TLS", "AndroidOpenSSL");
    tls.init(null, trust.getTrustManagers(), new SecureRandom());
    gives(true, () -> tls.createSSLEngine().getEnabledCipherSuites().length > 0);

    // A second launch must find the list as it was.
    gives(true, () -> Security.getProvider("BC") != null);
    Security.removeProvider("BC");
    gives(1, () -> Security.insertProviderAt(new Own(), 1));
    gives("Own", () -> Security.getProviders()[0].getName());
    gives(null, () -> Security.getProvider("BC"));
  }

  private static int encrypt(Cipher cipher, boolean withIv) throws Exception {
    cipher.init(Cipher.ENCRYPT_MODE, KEY, withIv ? new IvParameterSpec(ivFor(cipher)) : null);
    return cipher.doFinal(new byte[1]).length;
  }

  private static byte[] ivFor(Cipher cipher) {
    return new byte[cipher.getAlgorithm().contains("GCM") ? 12 : 16];
  }

  private static int derivedLength() throws Exception {
    return SecretKeyFactory.getInstance("PBEWITHSHA256AND256BITAES-CBC-BC")
        .generateSecret(new PBEKeySpec(new char[] {'a'}, new byte[8], 1, 256))
        .getEncoded()
        .length;
  }

  private static boolean survivesSaving() throws Exception {
    char[] password = {'a'};
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    store.setKeyEntry("key", KEY, password, null);
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    store.store(saved, password);
    KeyStore again = KeyStore.getInstance("BKS");
    again.load(new ByteArrayInputStream(saved.toByteArray()), password);
    return KEY.equals(again.getKey("key", password));
  }

  private static final class Own extends Provider {
    private static final long serialVersionUID = 1;

    Own() {
      super("Own", 1.0, "");
    }
  }
}
