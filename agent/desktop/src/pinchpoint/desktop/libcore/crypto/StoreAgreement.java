package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyProperties;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.KeyAgreement;
import javax.crypto.KeyAgreementSpi;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;

/** ECDH with a stored key. */
final class StoreAgreement extends KeyAgreementSpi {
  private final KeyAgreement agreement;

  StoreAgreement() throws GeneralSecurityException {
    agreement = KeyAgreement.getInstance("ECDH", PhoneProviders.OPEN_SSL);
  }

  @Override
  protected void engineInit(Key key, SecureRandom random) throws InvalidKeyException {
    agreement.init(StoredKey.forUse(key, KeyProperties.PURPOSE_AGREE_KEY).material);
  }

  @Override
  protected void engineInit(Key key, AlgorithmParameterSpec spec, SecureRandom random)
      throws InvalidKeyException {
    engineInit(key, random);
  }

  @Override
  protected Key engineDoPhase(Key key, boolean last) throws InvalidKeyException {
    return agreement.doPhase(key, last);
  }

  @Override
  protected byte[] engineGenerateSecret() {
    return agreement.generateSecret();
  }

  @Override
  protected int engineGenerateSecret(byte[] output, int at) throws ShortBufferException {
    return agreement.generateSecret(output, at);
  }

  @Override
  protected SecretKey engineGenerateSecret(String algorithm)
      throws NoSuchAlgorithmException, InvalidKeyException {
    return agreement.generateSecret(algorithm);
  }
}
