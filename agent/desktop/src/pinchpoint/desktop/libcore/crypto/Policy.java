package pinchpoint.desktop.libcore.crypto;

import android.app.KeyguardManager;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import android.security.keystore.KeyProtection;
import android.security.keystore.StrongBoxUnavailableException;
import java.io.Serializable;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.List;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.ApiLevel;

/**
 * What a stored key may be used for.
 *
 * @param paddings those for encryption and those for signatures
 * @param randomized whether the key store, and not the app, chooses the IV to encrypt with
 */
record Policy(
    int purposes,
    List<String> blockModes,
    List<String> paddings,
    List<String> digests,
    boolean randomized,
    int origin)
    implements Serializable {

  private static final int EVERY_PURPOSE = 0xF;

  /** For keys from the API that came before policies. */
  static Policy open(int origin) {
    return new Policy(
        EVERY_PURPOSE,
        List.of("ECB"),
        List.of("NoPadding", "PKCS1Padding", "OAEPPadding", "PKCS1", "PSS"),
        List.of("NONE", "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"),
        false,
        origin);
  }

  static Policy of(KeyProtection given) {
    return new Policy(
        given.getPurposes(),
        List.of(given.getBlockModes()),
        joined(given.getEncryptionPaddings(), given.getSignaturePaddings()),
        given.isDigestsSpecified() ? List.of(given.getDigests()) : List.of(),
        given.isRandomizedEncryptionRequired(),
        KeyProperties.ORIGIN_IMPORTED);
  }

  /** Refuses what this phone could not keep safe as asked. */
  static Policy of(AlgorithmParameterSpec parameters) throws InvalidAlgorithmParameterException {
    if (!(parameters instanceof KeyGenParameterSpec spec)) {
      throw new InvalidAlgorithmParameterException(
          "Cannot initialize without a " + KeyGenParameterSpec.class.getName() + " parameter");
    } else if (spec.isUserAuthenticationRequired()
        && !RuntimeEnvironment.getApplication()
            .getSystemService(KeyguardManager.class)
            .isDeviceSecure()) {
      throw new InvalidAlgorithmParameterException(
          new IllegalStateException(
              "Secure lock screen must be enabled to create keys requiring user authentication"));
    }
    return new Policy(
        spec.getPurposes(),
        List.of(spec.getBlockModes()),
        joined(spec.getEncryptionPaddings(), spec.getSignaturePaddings()),
        spec.isDigestsSpecified() ? List.of(spec.getDigests()) : List.of(),
        spec.isRandomizedEncryptionRequired(),
        KeyProperties.ORIGIN_GENERATED);
  }

  static void refuseStrongBox(KeyGenParameterSpec spec) {
    if (ApiLevel.isAtLeast(28) && spec.isStrongBoxBacked()) {
      throw new StrongBoxUnavailableException("Failed to generate key");
    }
  }

  /** Equal texts would encrypt alike with this block mode or padding. */
  void refuseIfNotRandom(List<String> chosen, String fixed)
      throws InvalidAlgorithmParameterException {
    if (randomized && (purposes & KeyProperties.PURPOSE_ENCRYPT) != 0 && has(chosen, fixed)) {
      throw new InvalidAlgorithmParameterException(
          "Randomized encryption (IND-CPA) required but may be violated by " + fixed);
    }
  }

  void requirePurpose(int purpose) throws InvalidKeyException {
    if ((purposes & purpose) == 0) {
      throw new InvalidKeyException("Keystore operation failed: Incompatible purpose");
    }
  }

  static void require(List<String> allowed, String used, String what) throws InvalidKeyException {
    if (!has(allowed, used)) {
      throw new InvalidKeyException("Keystore operation failed: Incompatible " + what);
    }
  }

  private static boolean has(List<String> names, String name) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }

  private static List<String> joined(String[] first, String[] second) {
    return Stream.concat(Stream.of(first), Stream.of(second)).toList();
  }
}
