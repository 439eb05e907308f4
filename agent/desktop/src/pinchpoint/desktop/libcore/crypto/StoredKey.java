package pinchpoint.desktop.libcore.crypto;

import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.ECParameterSpec;
import javax.crypto.SecretKey;

/** A key in the key store. The app can use it, but cannot read it. */
abstract class StoredKey implements Key {
  private static final long serialVersionUID = 1;

  final String alias;
  final transient Key material;
  final transient Policy policy;

  private StoredKey(String alias, Key material, Policy policy) {
    this.alias = alias;
    this.material = material;
    this.policy = policy;
  }

  static StoredKey of(String alias, Key material, Policy policy) {
    if (material instanceof RSAKey) {
      return new Rsa(alias, material, policy);
    }
    return material instanceof ECKey
        ? new Ec(alias, material, policy)
        : new Secret(alias, material, policy);
  }

  /** Checks that it is one of ours, is still stored, and may be used for the purpose. */
  static StoredKey forUse(Key key, int purpose) throws InvalidKeyException {
    if (!(key instanceof StoredKey stored)) {
      throw new InvalidKeyException("Unsupported key type: " + key);
    } else if (!KeyStoreProvider.ENTRIES.containsKey(stored.alias)) {
      throw new InvalidKeyException("Keystore operation failed: Key not found");
    }
    stored.policy.requirePurpose(purpose);
    return stored;
  }

  abstract int bits();

  @Override
  public String getAlgorithm() {
    return material.getAlgorithm();
  }

  @Override
  public String getFormat() {
    return null;
  }

  @Override
  public byte[] getEncoded() {
    return null;
  }

  private static final class Secret extends StoredKey implements SecretKey {
    private static final long serialVersionUID = 1;

    Secret(String alias, Key material, Policy policy) {
      super(alias, material, policy);
    }

    @Override
    int bits() {
      return material.getEncoded().length * Byte.SIZE;
    }
  }

  private static final class Rsa extends StoredKey implements PrivateKey, RSAKey {
    private static final long serialVersionUID = 1;

    Rsa(String alias, Key material, Policy policy) {
      super(alias, material, policy);
    }

    @Override
    int bits() {
      return getModulus().bitLength();
    }

    @Override
    public BigInteger getModulus() {
      return ((RSAKey) material).getModulus();
    }
  }

  private static final class Ec extends StoredKey implements PrivateKey, ECKey {
    private static final long serialVersionUID = 1;

    Ec(String alias, Key material, Policy policy) {
      super(alias, material, policy);
    }

    @Override
    int bits() {
      return getParams().getCurve().getField().getFieldSize();
    }

    @Override
    public ECParameterSpec getParams() {
      return ((ECKey) material).getParams();
    }
  }
}
