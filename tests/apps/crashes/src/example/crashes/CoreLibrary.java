package example.crashes;

import android.util.Base64;
import java.security.MessageDigest;
import java.text.SimpleDateFormat;
import java.util.regex.Pattern;

/** Where Android's core library refuses what a JDK may accept. */
@SuppressWarnings({"deprecation", "removal"})
final class CoreLibrary extends Subject {
  CoreLibrary(Main app) {
    super(app);
    crash(
        "Bare brace",
        "PatternSyntaxException",
        "Pattern.java compile, which is ICU's",
        () -> Pattern.compile("\\{(\\w+)}"));
    crash(
        "Date letter",
        "IllegalArgumentException: Illegal pattern",
        "SimpleDateFormat.java compile",
        () -> new SimpleDateFormat("yyyy-jj"));
    crash(
        "Stop thread",
        "UnsupportedOperationException",
        "Thread.java stop",
        () -> new Thread().stop());
    crash(
        "Old provider",
        "NoSuchAlgorithmException",
        "SHA256.java Mappings.configure, of Bouncy Castle",
        () -> MessageDigest.getInstance("SHA-256", "BC"));
    crash(
        "Desktop class",
        "ClassNotFoundException",
        "BaseDexClassLoader.java findClass",
        () -> Class.forName("java.awt.Color"));
    crash(
        "Bad base 64",
        "IllegalArgumentException: bad base-64",
        "Base64.java decode",
        () -> Base64.decode("a", Base64.DEFAULT));
  }
}
