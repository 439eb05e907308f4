package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyProperties;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.SignatureSpi;

/** Signs with a stored key, as far as its policy allows. */
final class StoreSignature extends SignatureSpi {
  private final String algorithm;
  private final Signature signature;

  StoreSignature(String algorithm) throws GeneralSecurityException {
    this.algorithm = algorithm;
    signature = Signature.getInstance(algorithm, PhoneProviders.OPEN_SSL);
  }

  @Override
  protected void engineInitSign(PrivateKey key) throws InvalidKeyException {
    StoredKey stored = StoredKey.forUse(key, KeyProperties.PURPOSE_SIGN);
    String digest = algorithm.substring(0, algorithm.indexOf("with")).replace("SHA", "SHA-");
    Policy.require(stored.policy.digests(), digest, "digest");
    if (algorithm.contains("RSA")) {
      String padding = algorithm.endsWith("PSS") ? "PSS" : "PKCS1";
      Policy.require(stored.policy.paddings(), padding, "padding mode");
    }
    signature.initSign((PrivateKey) stored.material);
  }

  @Override
  protected void engineInitVerify(PublicKey key) throws InvalidKeyException {
    signature.initVerify(key);
  }

  @Override
  protected void engineUpdate(byte input) throws SignatureException {
    signature.update(input);
  }

  @Override
  protected void engineUpdate(byte[] input, int start, int length) throws SignatureException {
    signature.update(input, start, length);
  }

  @Override
  protected byte[] engineSign() throws SignatureException {
    return signature.sign();
  }

  @Override
  protected boolean engineVerify(byte[] given) throws SignatureException {
    return signature.verify(given);
  }

  @Deprecated
  @Override
  protected void engineSetParameter(String name, Object value) {
    throw new InvalidParameterException(name);
  }

  @Deprecated
  @Override
  protected Object engineGetParameter(String name) {
    throw new InvalidParameterException(name);
  }
}
