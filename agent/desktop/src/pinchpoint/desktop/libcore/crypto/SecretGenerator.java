package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyGenParameterSpec;
import java.security.InvalidAlgorithmParameterException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Set;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import pinchpoint.desktop.libcore.Chance;

/** Makes AES and HMAC keys in the key store. */
final class SecretGenerator extends KeyGeneratorSpi {
  private final String algorithm;
  private final int usualBits;
  private KeyGenParameterSpec spec;
  private Policy policy;

  SecretGenerator(String algorithm, int usualBits) {
    this.algorithm = algorithm;
    this.usualBits = usualBits;
  }

  @Override
  protected void engineInit(SecureRandom random) {
    throw new UnsupportedOperationException(
        "Cannot initialize without a " + KeyGenParameterSpec.class.getName() + " parameter");
  }

  @Override
  protected void engineInit(int bits, SecureRandom random) {
    engineInit(random);
  }

  @Override
  protected void engineInit(AlgorithmParameterSpec parameters, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    Policy asked = Policy.of(parameters);
    KeyGenParameterSpec given = (KeyGenParameterSpec) parameters;
    if (algorithm.equals("AES")) {
      if (!Set.of(-1, 128, 192, 256).contains(given.getKeySize())) {
        throw new InvalidAlgorithmParameterException(
            "Unsupported key size: " + given.getKeySize() + ". Supported: 128, 192, 256.");
      }
      asked.refuseIfNotRandom(asked.blockModes(), "ECB");
    }
    policy = asked;
    spec = given;
  }

  @Override
  protected SecretKey engineGenerateKey() {
    if (spec == null) {
      throw new IllegalStateException("Not initialized");
    }
    Policy.refuseStrongBox(spec);
    byte[] bytes = new byte[(spec.getKeySize() < 0 ? usualBits : spec.getKeySize()) / Byte.SIZE];
    SecureRandom random = new SecureRandom();
    Chance.adopt(random);
    random.nextBytes(bytes);
    String alias = spec.getKeystoreAlias();
    StoredKey key = StoredKey.of(alias, new SecretKeySpec(bytes, algorithm), policy);
    KeyStoreProvider.ENTRIES.put(alias, new Store.Item(key));
    return (SecretKey) key;
  }
}
