package pinchpoint.desktop.blame;

import android.icu.text.DecimalFormat;
import java.io.UnsupportedEncodingException;
import java.lang.reflect.InaccessibleObjectException;
import java.nio.charset.UnsupportedCharsetException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.platform.CoreClasses;

/**
 * The failures that come of running on a JVM. The JDK cannot mark them, so each is checked against
 * what Android's runtime and core library have, and accept.
 */
public final class CoreLibrary {
  // Android's implementation of the core library, which apps reach by reflection.
  private static final Pattern PRIVATE_PACKAGE =
      Pattern.compile(
          "(com\\.android\\.(org|okhttp)|com\\.google\\.android\\.maps|libcore|dalvik|sun"
              + "|org\\.apache\\.harmony|android\\.test)\\.");
  private static final Pattern MEMBER = Pattern.compile("[\\w$]+(\\.[\\w$<>]+)+(?=\\(|'|$)");
  private static final Pattern JDKS_METHOD = Pattern.compile("'\\S+ javax?\\.");
  private static final Pattern ICUS_CHARSET =
      Pattern.compile("(?i)UTF-?7|SCSU|BOCU-1|HZ(-GB-2312)?|ISO-8859-1[04]|mac(intosh|roman)?");
  private static final int NEAR_FRAMES = 16;
  private static final Pattern BAD_DECIMAL_PATTERN = Pattern.compile("pattern \"(.*)\"$");

  private CoreLibrary() {}

  /** A name that is not in a class of the JDK's may be in Android's version of that class. */
  public static <T extends Throwable> T markIfPrivatePart(T missing, Class<?> owner, String name) {
    ClassLoader loader = owner.getClassLoader();
    boolean isJdks = loader == null || loader == ClassLoader.getPlatformClassLoader();
    if (ClassLoader.class.isAssignableFrom(owner) && !(loader instanceof AppClassLoader)) {
      return Marks.thrown(missing, Rule.DEX_LOADER.at(name));
    }
    return isJdks
        ? Marks.thrown(missing, Rule.CORE_LIBRARY.at(owner.getName() + "." + name))
        : missing;
  }

  static Optional<Gap> gapBehind(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    List<StackTraceElement> frames = Frames.fromThrower(thrown);
    if (thrown instanceof UnsatisfiedLinkError) {
      return Optional.of(Rule.NATIVE_LIBRARY.at(message));
    } else if (thrown instanceof VerifyError
        || thrown instanceof ClassFormatError
        || message.startsWith("pinchpoint: untranslated method")) {
      return Optional.of(Rule.TRANSLATION.at(message));
    } else if (message.contains(AppClassLoader.class.getName())
            && (thrown instanceof ClassCastException || thrown instanceof NoSuchFieldException)
        || frames.stream().limit(1).anyMatch(f -> f.getClassName().matches("dalvik\\..*Dex.*"))) {
      return Optional.of(Rule.DEX_LOADER.at(""));
    }
    return Optional.of(Rule.CORE_LIBRARY.at(message))
        .filter(gap -> worksOnAndroid(thrown, message));
  }

  private static boolean worksOnAndroid(Throwable thrown, String message) {
    List<StackTraceElement> top = Stream.of(thrown.getStackTrace()).limit(NEAR_FRAMES).toList();
    if (thrown instanceof PatternSyntaxException || thrown instanceof StackOverflowError) {
      // An expression reaches the JDK only once ICU's grammar has passed it. ICU does not recurse.
      return top.stream().anyMatch(frame -> Frames.isIn(frame, "java.util.regex.Pattern"));
    } else if (thrown instanceof IllegalAccessError || thrown instanceof IllegalAccessException) {
      return message.contains("module java.") && message.contains("export")
          || message.startsWith("Can not set static final");
    } else if (thrown instanceof UnsupportedCharsetException
        || thrown instanceof UnsupportedEncodingException) {
      return ICUS_CHARSET.matcher(message).matches();
    } else if (thrown instanceof NoSuchMethodError) {
      // The JVM's wording. What this level lacks is refused before the JVM looks for it.
      return JDKS_METHOD.matcher(message).lookingAt() || isPrivatePart(message);
    } else if (thrown instanceof ClassNotFoundException) {
      return CoreClasses.isListed(message) || isPrivatePart(message);
    } else if (thrown instanceof NoSuchMethodException) {
      return isPrivatePart(message);
    } else if (thrown instanceof UnsupportedOperationException) {
      // On Android a direct buffer has an array too.
      return !top.isEmpty() && Frames.nameOf(top.get(0)).startsWith("java.nio.ByteBuffer.array");
    }
    return thrown instanceof InaccessibleObjectException
        || top.stream().anyMatch(frame -> frame.getClassName().equals("java.text.DecimalFormat"))
            && icuAccepts(message);
  }

  private static boolean isPrivatePart(String message) {
    Matcher name = MEMBER.matcher(message);
    return name.find() && PRIVATE_PACKAGE.matcher(name.group()).lookingAt();
  }

  /** For the message with which the JDK refused a pattern for numbers. */
  private static boolean icuAccepts(String message) {
    Matcher pattern = BAD_DECIMAL_PATTERN.matcher(message);
    try {
      return pattern.find() && new DecimalFormat(pattern.group(1)).toPattern() != null;
    } catch (IllegalArgumentException onAndroidToo) {
      return false;
    }
  }
}
