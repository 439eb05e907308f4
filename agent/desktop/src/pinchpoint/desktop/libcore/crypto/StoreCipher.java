package pinchpoint.desktop.libcore.crypto;

import android.security.keystore.KeyProperties;
import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidParameterSpecException;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.CipherSpi;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;

/** Encrypts and decrypts with a stored key, as far as its policy allows. */
final class StoreCipher extends CipherSpi {
  private static final String NEEDS_IV =
      "IV required when decrypting. Use IvParameterSpec or AlgorithmParameters to provide it.";

  private final Cipher cipher;
  private final String blockMode;
  private final String padding;
  private final boolean isRsa;

  StoreCipher(String transformation) throws GeneralSecurityException {
    cipher = Cipher.getInstance(transformation, PhoneProviders.OPEN_SSL);
    String[] parts = transformation.split("/");
    isRsa = parts[0].equals("RSA");
    blockMode = parts[1];
    padding = parts[2].startsWith("OAEP") ? "OAEPPadding" : parts[2];
  }

  @Override
  protected void engineInit(int mode, Key key, SecureRandom random) throws InvalidKeyException {
    try {
      engineInit(mode, key, (AlgorithmParameterSpec) null, random);
    } catch (InvalidAlgorithmParameterException refused) {
      throw new InvalidKeyException(refused.getMessage());
    }
  }

  @Override
  protected void engineInit(int mode, Key key, AlgorithmParameters given, SecureRandom random)
      throws InvalidKeyException, InvalidAlgorithmParameterException {
    Class<? extends AlgorithmParameterSpec> kind =
        isRsa
            ? OAEPParameterSpec.class
            : blockMode.equals("GCM") ? GCMParameterSpec.class : IvParameterSpec.class;
    try {
      engineInit(mode, key, given == null ? null : given.getParameterSpec(kind), random);
    } catch (InvalidParameterSpecException unfit) {
      throw new InvalidAlgorithmParameterException(unfit);
    }
  }

  @Override
  protected void engineInit(int mode, Key key, AlgorithmParameterSpec spec, SecureRandom random)
      throws InvalidKeyException, InvalidAlgorithmParameterException {
    boolean encrypts = mode == Cipher.ENCRYPT_MODE || mode == Cipher.WRAP_MODE;
    StoredKey stored =
        StoredKey.forUse(
            key, encrypts ? KeyProperties.PURPOSE_ENCRYPT : KeyProperties.PURPOSE_DECRYPT);
    Policy.require(stored.policy.paddings(), padding, "padding mode");
    if (!isRsa) {
      Policy.require(stored.policy.blockModes(), blockMode, "block mode");
      if (spec == null && !encrypts && !blockMode.equals("ECB")) {
        throw new InvalidAlgorithmParameterException(NEEDS_IV);
      } else if (spec != null && blockMode.equals("GCM") && !(spec instanceof GCMParameterSpec)) {
        throw new InvalidAlgorithmParameterException("Only GCMParameterSpec supported");
      } else if (spec != null && encrypts && stored.policy.randomized()) {
        throw new InvalidAlgorithmParameterException("Caller-provided IV not permitted");
      }
    }
    cipher.init(mode, stored.material, spec, random);
  }

  @Override
  protected void engineSetMode(String mode) throws NoSuchAlgorithmException {
    throw new NoSuchAlgorithmException(mode);
  }

  @Override
  protected void engineSetPadding(String name) throws NoSuchPaddingException {
    throw new NoSuchPaddingException(name);
  }

  @Override
  protected int engineGetBlockSize() {
    return cipher.getBlockSize();
  }

  @Override
  protected int engineGetKeySize(Key key) {
    return ((StoredKey) key).bits();
  }

  @Override
  protected int engineGetOutputSize(int length) {
    return cipher.getOutputSize(length);
  }

  @Override
  protected byte[] engineGetIV() {
    return cipher.getIV();
  }

  @Override
  protected AlgorithmParameters engineGetParameters() {
    return cipher.getParameters();
  }

  @Override
  protected void engineUpdateAAD(byte[] input, int start, int length) {
    cipher.updateAAD(input, start, length);
  }

  @Override
  protected void engineUpdateAAD(ByteBuffer input) {
    cipher.updateAAD(input);
  }

  @Override
  protected byte[] engineUpdate(byte[] input, int start, int length) {
    return cipher.update(input, start, length);
  }

  @Override
  protected int engineUpdate(byte[] input, int start, int length, byte[] output, int at)
      throws ShortBufferException {
    return cipher.update(input, start, length, output, at);
  }

  @Override
  protected byte[] engineDoFinal(byte[] input, int start, int length)
      throws IllegalBlockSizeException, BadPaddingException {
    return input == null ? cipher.doFinal() : cipher.doFinal(input, start, length);
  }

  @Override
  protected int engineDoFinal(byte[] input, int start, int length, byte[] output, int at)
      throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
    return input == null
        ? cipher.doFinal(output, at)
        : cipher.doFinal(input, start, length, output, at);
  }

  @Override
  protected byte[] engineWrap(Key key) throws IllegalBlockSizeException, InvalidKeyException {
    return cipher.wrap(key);
  }

  @Override
  protected Key engineUnwrap(byte[] wrapped, String algorithm, int type)
      throws InvalidKeyException, NoSuchAlgorithmException {
    return cipher.unwrap(wrapped, algorithm, type);
  }
}
