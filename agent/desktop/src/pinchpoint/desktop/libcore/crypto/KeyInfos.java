package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyInfo;
import java.lang.reflect.Constructor;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyFactorySpi;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactorySpi;
import org.robolectric.util.ReflectionHelpers;

/** The key store's factories, which make no keys and only tell of those that it has. */
final class KeyInfos {
  private static final String NO_IMPORT =
      "To generate a key in Android Keystore, use a generator with a KeyGenParameterSpec";

  private KeyInfos() {}

  private static <T> T describe(Key key, Class<T> wanted) throws InvalidKeySpecException {
    if (!(key instanceof StoredKey stored) || wanted != KeyInfo.class) {
      throw new InvalidKeySpecException("Only the KeyInfo of an Android Keystore key is available");
    }
    Policy policy = stored.policy;
    Predicate<String> encrypts = padding -> padding.endsWith("Padding");
    KeyInfo info = blankInfo();
    Map.<String, Object>of(
            "mKeystoreAlias", stored.alias,
            "mKeySize", stored.bits(),
            "mOrigin", policy.origin(),
            "mPurposes", policy.purposes(),
            "mBlockModes", policy.blockModes().toArray(String[]::new),
            "mDigests", policy.digests().toArray(String[]::new),
            "mEncryptionPaddings", paddings(policy, encrypts),
            "mSignaturePaddings", paddings(policy, encrypts.negate()))
        .forEach((field, value) -> ReflectionHelpers.setField(info, field, value));
    return wanted.cast(info);
  }

  private static String[] paddings(Policy policy, Predicate<String> kind) {
    return policy.paddings().stream().filter(kind).toArray(String[]::new);
  }

  /** Its constructor differs from level to level. */
  private static KeyInfo blankInfo() throws InvalidKeySpecException {
    Constructor<?> constructor =
        Stream.of(KeyInfo.class.getConstructors())
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    try {
      return (KeyInfo)
          constructor.newInstance(
              Stream.of(constructor.getParameterTypes())
                  .map(type -> ReflectionHelpers.defaultValueForType(type.getName()))
                  .toArray());
    } catch (ReflectiveOperationException failure) {
      throw new InvalidKeySpecException(failure);
    }
  }

  private static <T extends Key> T ours(T key) throws InvalidKeyException {
    if (key instanceof StoredKey) {
      return key;
    }
    throw new InvalidKeyException("To import a key into Android Keystore, use KeyStore.setEntry");
  }

  static final class OfSecretKeys extends SecretKeyFactorySpi {
    @Override
    protected KeySpec engineGetKeySpec(SecretKey key, Class<?> wanted)
        throws InvalidKeySpecException {
      return (KeySpec) describe(key, wanted);
    }

    @Override
    protected SecretKey engineGenerateSecret(KeySpec spec) throws InvalidKeySpecException {
      throw new InvalidKeySpecException(NO_IMPORT);
    }

    @Override
    protected SecretKey engineTranslateKey(SecretKey key) throws InvalidKeyException {
      return ours(key);
    }
  }

  static final class OfPrivateKeys extends KeyFactorySpi {
    @Override
    protected <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> wanted)
        throws InvalidKeySpecException {
      if (!(key instanceof PublicKey)) {
        return describe(key, wanted);
      }
      try {
        return KeyFactory.getInstance(key.getAlgorithm(), PhoneProviders.OPEN_SSL)
            .getKeySpec(key, wanted);
      } catch (NoSuchAlgorithmException unknown) {
        throw new InvalidKeySpecException(unknown);
      }
    }

    @Override
    protected PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
      throw new InvalidKeySpecException(NO_IMPORT);
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
      throw new InvalidKeySpecException(NO_IMPORT);
    }

    @Override
    protected Key engineTranslateKey(Key key) throws InvalidKeyException {
      return key instanceof PublicKey ? key : ours(key);
    }
  }
}
