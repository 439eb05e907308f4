package example.core;

import static android.security.keystore.KeyProperties.PURPOSE_DECRYPT;
import static android.security.keystore.KeyProperties.PURPOSE_ENCRYPT;
import static android.security.keystore.KeyProperties.PURPOSE_SIGN;

import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyInfo;
import android.security.keystore.KeyProtection;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Collections;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The key store, by android.security.keystore2. */
public class Keys extends Checks {
  private static final String STORE = "AndroidKeyStore";
  private static final String GCM = "AES/GCM/NoPadding";
  private static final int BOTH_WAYS = PURPOSE_ENCRYPT | PURPOSE_DECRYPT;
  private static final byte[] TEXT = {1, 2, 3};

  @Override
  void check() throws Exception {
    KeyStore store = KeyStore.getInstance(STORE);
    store.load(null);
    gives(0, store::size);

    secret("AES", forGcm("aes").setKeySize(256));
    SecretKey aes = ((KeyStore.SecretKeyEntry) store.getEntry("aes", null)).getSecretKey();
    Cipher sealing = cipher(GCM, Cipher.ENCRYPT_MODE, aes, null);
    sealing.updateAAD(TEXT);
    byte[] sealed = sealing.doFinal(TEXT);
    GCMParameterSpec iv = new GCMParameterSpec(128, sealing.getIV());
    Cipher opening = cipher(GCM, Cipher.DECRYPT_MODE, aes, iv);
    opening.updateAAD(TEXT);
    gives(true, () -> Arrays.equals(TEXT, opening.doFinal(sealed)));
    gives(null, aes::getEncoded);
    gives(256, () -> info(aes).getKeySize());
    fails(
        AEADBadTagException.class, () -> cipher(GCM, Cipher.DECRYPT_MODE, aes, iv).doFinal(sealed));
    fails(
        InvalidAlgorithmParameterException.class, () -> cipher(GCM, Cipher.ENCRYPT_MODE, aes, iv));
    fails(InvalidKeyException.class, () -> Cipher.getInstance(GCM).init(Cipher.DECRYPT_MODE, aes));
    fails(
        InvalidKeyException.class,
        () -> cipher("AES/CBC/PKCS7Padding", Cipher.ENCRYPT_MODE, aes, null));
    fails(
        InvalidAlgorithmParameterException.class,
        () -> secret("AES", forGcm("locked").setUserAuthenticationRequired(true)));

    SecretKeySpec known = new SecretKeySpec(new byte[32], "HmacSHA256");
    store.setEntry(
        "mac", new KeyStore.SecretKeyEntry(known), new KeyProtection.Builder(PURPOSE_SIGN).build());
    gives(mac(known), () -> mac(store.getKey("mac", null)));

    pair("RSA", spec("rsa", BOTH_WAYS).setEncryptionPaddings("PKCS1Padding"));
    String rsa = "RSA/ECB/PKCS1Padding";
    Key publicKey = store.getCertificate("rsa").getPublicKey();
    byte[] wrapped = cipher(rsa, Cipher.ENCRYPT_MODE, publicKey, null).doFinal(TEXT);
    Cipher unwrapping = cipher(rsa, Cipher.DECRYPT_MODE, store.getKey("rsa", null), null);
    gives(true, () -> Arrays.equals(TEXT, unwrapping.doFinal(wrapped)));

    pair("EC", spec("ec", PURPOSE_SIGN).setDigests("SHA-256"));
    gives(true, () -> verifies(store, "ec", "SHA256withECDSA"));
    fails(InvalidKeyException.class, () -> verifies(store, "ec", "SHA512withECDSA"));
    fails(InvalidKeyException.class, () -> verifies(store, "rsa", "SHA256withRSA"));

    store.deleteEntry("mac");
    gives("[aes, ec, rsa]", () -> Collections.list(store.aliases()));
  }

  private static KeyGenParameterSpec.Builder spec(String alias, int purposes) {
    return new KeyGenParameterSpec.Builder(alias, purposes);
  }

  private static KeyGenParameterSpec.Builder forGcm(String alias) {
    return spec(alias, BOTH_WAYS).setBlockModes("GCM").setEncryptionPaddings("NoPadding");
  }

  private static void secret(String algorithm, KeyGenParameterSpec.Builder spec) throws Exception {
    KeyGenerator generator = KeyGenerator.getInstance(algorithm, STORE);
    generator.init(spec.build());
    generator.generateKey();
  }

  private static void pair(String algorithm, KeyGenParameterSpec.Builder spec) throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, STORE);
    generator.initialize(spec.build());
    generator.generateKeyPair();
  }

  private static Cipher cipher(String name, int mode, Key key, AlgorithmParameterSpec spec)
      throws Exception {
    Cipher cipher = Cipher.getInstance(name);
    cipher.init(mode, key, spec);
    return cipher;
  }

  private static KeyInfo info(SecretKey key) throws Exception {
    return (KeyInfo) SecretKeyFactory.getInstance("AES", STORE).getKeySpec(key, KeyInfo.class);
  }

  private static String mac(Key key) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(key);
    return Arrays.toString(mac.doFinal(TEXT));
  }

  private static boolean verifies(KeyStore store, String alias, String scheme) throws Exception {
    KeyStore.PrivateKeyEntry entry = (KeyStore.PrivateKeyEntry) store.getEntry(alias, null);
    Signature signature = Signature.getInstance(scheme);
    signature.initSign(entry.getPrivateKey());
    signature.update(TEXT);
    byte[] signed = signature.sign();
    signature.initVerify(entry.getCertificate());
    signature.update(TEXT);
    return signature.verify(signed);
  }
}
