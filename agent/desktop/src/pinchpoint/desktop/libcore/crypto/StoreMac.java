package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyProperties;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Mac;
import javax.crypto.MacSpi;

/** An HMAC with a stored key. */
final class StoreMac extends MacSpi {
  private final Mac mac;

  StoreMac(String algorithm) throws GeneralSecurityException {
    mac = Mac.getInstance(algorithm, PhoneProviders.OPEN_SSL);
  }

  @Override
  protected void engineInit(Key key, AlgorithmParameterSpec spec)
      throws InvalidKeyException, InvalidAlgorithmParameterException {
    mac.init(StoredKey.forUse(key, KeyProperties.PURPOSE_SIGN).material, spec);
  }

  @Override
  protected int engineGetMacLength() {
    return mac.getMacLength();
  }

  @Override
  protected void engineUpdate(byte input) {
    mac.update(input);
  }

  @Override
  protected void engineUpdate(byte[] input, int start, int length) {
    mac.update(input, start, length);
  }

  @Override
  protected byte[] engineDoFinal() {
    return mac.doFinal();
  }

  @Override
  protected void engineReset() {
    mac.reset();
  }
}
