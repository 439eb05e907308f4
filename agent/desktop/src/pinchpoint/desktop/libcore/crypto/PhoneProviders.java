package pinchpoint.desktop.libcore.crypto;

import java.security.GeneralSecurityException;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import pinchpoint.desktop.platform.ApiLevel;

/** The providers that a phone comes with. Conscrypt and Bouncy Castle do the work there too. */
final class PhoneProviders {
  static final Provider OPEN_SSL = ConscryptLoader.newProvider("AndroidOpenSSL");

  /** Robolectric has made one already. */
  private static final Provider BOUNCY_CASTLE =
      Security.getProvider("BC") == null ? new BouncyCastleProvider() : Security.getProvider("BC");

  static final List<Provider> ALL =
      List.of(
          new ListedProvider("AndroidNSSP").borrow("SunJSSE", "TrustManagerFactory", "PKIX"),
          OPEN_SSL,
          new ListedProvider("CertPathProvider")
              .borrow("SUN", "CertPathBuilder", "PKIX")
              .borrow("SUN", "CertPathValidator", "PKIX"),
          KeyStoreProvider.forOperations(),
          BOUNCY_CASTLE,
          new ListedProvider("HarmonyJSSE")
              .borrow("SunJSSE", "KeyManagerFactory", "PKIX")
              .add("KeyStore", "AndroidCAStore", Store::ofAuthorities),
          KeyStoreProvider.forKeys());

  /** Android's Bouncy Castle is cut down. Of these services, a phone has only these algorithms. */
  private static final Map<String, Pattern> KEPT =
      Map.of(
          "MessageDigest", Pattern.compile("(?i)MD5|SHA(-?(1|224|256|384|512))?|(OID\\.)?[\\d.]+"),
          "KeyStore", Pattern.compile("(?i)Android\\w+|BKS|Bouncy(Castle)?|UBER|(BC)?PKCS12"),
          "SecureRandom", Pattern.compile("(?i)SHA1PRNG"));

  // What Conscrypt has too, Android 9 refused to apps that target it, and Android 12 took out.
  private static final Pattern REMOVED =
      Pattern.compile("(?i)MessageDigest\\..*|Mac\\.HMAC-?(MD5|SHA-?\\d+)");
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i)CertificateFactory\\.X\\.?509|Cipher\\.AES/(CBC|CTR|ECB|GCM)/(No|PKCS[57])Padding");

  private PhoneProviders() {}

  /** The app may have added a provider that has it. */
  static void refuseIfAbsent(String service, String algorithm, Provider... installed)
      throws GeneralSecurityException {
    if (algorithm != null
        && !isKept(service, algorithm)
        && Stream.of(installed)
            .allMatch(each -> isOurs(each) || each.getService(service, algorithm) == null)) {
      throw refusal(service, algorithm + " " + service + " not available");
    }
  }

  static void refuseIfWithdrawn(String service, String algorithm, Provider provider)
      throws GeneralSecurityException {
    if (provider != BOUNCY_CASTLE || algorithm == null) {
      return;
    }
    String name = service + "." + algorithm;
    boolean removed = REMOVED.matcher(name).matches();
    if (!isKept(service, algorithm) || removed && ApiLevel.isAtLeast(31)) {
      throw refusal(service, "no such algorithm: " + algorithm + " for provider BC");
    }
    boolean refused =
        name.equalsIgnoreCase("KeyFactory.RSA")
            || !ApiLevel.isAtLeast(31) && (removed || REFUSED.matcher(name).matches());
    if (refused && ApiLevel.isAtLeast(28) && Integer.getInteger("pinchpoint.targetSdk") >= 28) {
      throw refusal(
          service, "The BC provider no longer provides an implementation for " + name + ".");
    }
  }

  private static GeneralSecurityException refusal(String service, String message) {
    NoSuchAlgorithmException missing = new NoSuchAlgorithmException(message);
    return switch (service) {
      case "KeyStore" -> new KeyStoreException(message, missing);
      case "CertificateFactory" -> new CertificateException(message, missing);
      default -> missing;
    };
  }

  private static boolean isKept(String service, String algorithm) {
    return !KEPT.containsKey(service) || KEPT.get(service).matcher(algorithm).matches();
  }

  /** By identity, since providers are equal when their tables are. */
  static boolean isOurs(Provider provider) {
    return ALL.stream().anyMatch(each -> each == provider);
  }
}
