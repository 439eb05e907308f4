package pinchpoint.desktop.libcore.crypto;

import android.security.KeyPairGeneratorSpec;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyPairGeneratorSpi;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** Makes RSA and EC keys in the key store, each with a certificate that it has signed itself. */
@SuppressWarnings("deprecation") // Apps still use KeyPairGeneratorSpec.
final class PairGenerator extends KeyPairGeneratorSpi {
  private final boolean isRsa;
  private final KeyPairGenerator generator;
  private KeyGenParameterSpec spec;
  private Policy policy;

  PairGenerator(String algorithm) throws GeneralSecurityException {
    isRsa = algorithm.equals("RSA");
    generator = KeyPairGenerator.getInstance(algorithm, PhoneProviders.OPEN_SSL);
  }

  @Override
  public void initialize(int bits, SecureRandom random) {
    throw new IllegalArgumentException(
        KeyGenParameterSpec.class.getName() + " required to initialize this KeyPairGenerator");
  }

  @Override
  public void initialize(AlgorithmParameterSpec parameters, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    if (parameters instanceof KeyPairGeneratorSpec old) {
      policy = Policy.open(KeyProperties.ORIGIN_GENERATED);
      spec = renewed(old);
    } else {
      policy = Policy.of(parameters);
      policy.refuseIfNotRandom(policy.paddings(), "NoPadding");
      spec = (KeyGenParameterSpec) parameters;
    }
    AlgorithmParameterSpec shape = spec.getAlgorithmParameterSpec();
    if (shape instanceof ECGenParameterSpec || shape instanceof RSAKeyGenParameterSpec) {
      generator.initialize(shape);
    } else {
      generator.initialize(spec.getKeySize() > 0 ? spec.getKeySize() : isRsa ? 2048 : 256);
    }
  }

  @Override
  public KeyPair generateKeyPair() {
    if (spec == null) {
      throw new IllegalStateException("Not initialized");
    }
    Policy.refuseStrongBox(spec);
    KeyPair pair = generator.generateKeyPair();
    StoredKey key = StoredKey.of(spec.getKeystoreAlias(), pair.getPrivate(), policy);
    try {
      KeyStoreProvider.ENTRIES.put(key.alias, new Store.Item(key, certificateOf(pair)));
    } catch (GeneralSecurityException | IOException failure) {
      throw new ProviderException("Failed to generate self-signed certificate", failure);
    }
    return new KeyPair(pair.getPublic(), (PrivateKey) key);
  }

  private KeyGenParameterSpec renewed(KeyPairGeneratorSpec old) {
    KeyGenParameterSpec.Builder builder =
        new KeyGenParameterSpec.Builder(old.getKeystoreAlias(), policy.purposes())
            .setCertificateSubject(old.getSubjectDN())
            .setCertificateSerialNumber(old.getSerialNumber())
            .setCertificateNotBefore(old.getStartDate())
            .setCertificateNotAfter(old.getEndDate());
    if (old.getAlgorithmParameterSpec() != null) {
      builder.setAlgorithmParameterSpec(old.getAlgorithmParameterSpec());
    }
    return (old.getKeySize() > 0 ? builder.setKeySize(old.getKeySize()) : builder).build();
  }

  private Certificate certificateOf(KeyPair pair) throws GeneralSecurityException, IOException {
    AlgorithmIdentifier scheme =
        isRsa
            ? new AlgorithmIdentifier(
                PKCSObjectIdentifiers.sha256WithRSAEncryption, DERNull.INSTANCE)
            : new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
    X500Name name = X500Name.getInstance(spec.getCertificateSubject().getEncoded());
    DERSequence signed =
        sequence(
            new ASN1Integer(spec.getCertificateSerialNumber()),
            scheme,
            name,
            sequence(
                new Time(spec.getCertificateNotBefore()), new Time(spec.getCertificateNotAfter())),
            name,
            SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded()));
    Signature signature =
        Signature.getInstance(isRsa ? "SHA256withRSA" : "SHA256withECDSA", PhoneProviders.OPEN_SSL);
    signature.initSign(pair.getPrivate());
    signature.update(signed.getEncoded());
    byte[] whole = sequence(signed, scheme, new DERBitString(signature.sign())).getEncoded();
    return CertificateFactory.getInstance("X.509", PhoneProviders.OPEN_SSL)
        .generateCertificate(new ByteArrayInputStream(whole));
  }

  private static DERSequence sequence(ASN1Encodable... parts) {
    return new DERSequence(parts);
  }
}
