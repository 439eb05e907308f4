package pinchpoint.desktop.blame;

import android.icu.text.UnicodeSet;
import java.lang.reflect.InaccessibleObjectException;
import java.security.GeneralSecurityException;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppClassLoader;

/**
 * The failures that come of running on a JVM. The JDK cannot mark them, so each is checked against
 * what Android's runtime and core library have, and accept.
 */
public final class CoreLibrary {
  static final Pattern KEY_STORE = Pattern.compile("Android(KeyStore\\w*|CAStore|OpenSSL)");

  // The public API that every level has and JDK 17 has dropped.
  private static final Pattern DROPPED =
      Pattern.compile(
          "java\\.(security\\.acl\\.|util\\.jar\\.Pack200|lang\\.SecurityManager\\."
              + "|lang\\.(Runtime|System)\\.(runFinalizersOnExit|trace|getLocalized)"
              + "|lang\\.Thread\\.(destroy|stop)|util\\.logging\\.LogManager\\.\\w+Listener)");
  // What Android 15 took from Java 18 to 21.
  private static final Pattern NEWER =
      Pattern.compile(
          "java\\.(util\\.Sequenced|lang\\.MatchException|util\\.[\\w.]+\\.((get|add|remove|put)"
              + "(First|Last)|reversed|sequenced\\w+|(first|last|pollFirst|pollLast)Entry"
              + "|new\\w+(Map|Set)\\w*|unmodifiableSequenced\\w+|of|resultNow|exceptionNow|state"
              + "|close|splitWithDelimiters|named\\w+|hasMatch)\\b|lang\\.(Strict)?Math\\.(clamp"
              + "|ceil\\w+|\\w+Exact|unsignedMultiplyHigh)|lang\\.(Integer|Long)\\.(compress|expand)"
              + "|lang\\.(String\\w*\\.(repeat|indexOf|splitWith)|Character\\.is(Emoji|Extended)"
              + "|Thread\\.(threadId|isVirtual)|Float\\.float))");
  // Android's implementation of the core library, which apps reach by reflection.
  private static final Pattern PRIVATE_PACKAGE =
      Pattern.compile(
          "(com\\.android\\.(org|okhttp)|com\\.google\\.android\\.maps|libcore|dalvik|sun"
              + "|org\\.apache\\.harmony|android\\.test)\\.");
  private static final Pattern MEMBER = Pattern.compile("[\\w$]+(\\.[\\w$<>]+)+(?=\\(|'|$)");
  private static final Pattern PROPERTY = Pattern.compile("\\\\[pP]\\{[^}]*}");
  private static final Pattern ICU_ONLY = Pattern.compile("\\(\\?#[^)]*\\)|\\(\\?w\\)");
  private static final Pattern ANDROIDS_LETTER =
      Pattern.compile("Illegal pattern character '[cbB]'");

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
    Matcher store = KEY_STORE.matcher(message);
    if (thrown instanceof UnsatisfiedLinkError) {
      return Optional.of(Rule.NATIVE_LIBRARY.at(message));
    } else if (thrown instanceof VerifyError
        || thrown instanceof ClassFormatError
        || message.startsWith("pinchpoint: untranslated method")) {
      return Optional.of(Rule.TRANSLATION.at(message));
    } else if (thrown instanceof GeneralSecurityException && store.find()) {
      return Optional.of(Rule.KEYSTORE.at(store.group()));
    } else if (message.contains(AppClassLoader.class.getName())
            && (thrown instanceof ClassCastException || thrown instanceof NoSuchFieldException)
        || frames.stream().limit(1).anyMatch(f -> f.getClassName().matches("dalvik\\..*Dex.*"))) {
      return Optional.of(Rule.DEX_LOADER.at(""));
    }
    return Optional.of(Rule.CORE_LIBRARY.at(message))
        .filter(gap -> worksOnAndroid(thrown, message));
  }

  private static boolean worksOnAndroid(Throwable thrown, String message) {
    if (thrown instanceof PatternSyntaxException refused) {
      return icuAccepts(refused.getPattern());
    } else if (thrown instanceof IllegalFormatException) {
      return message.equals("Illegal format argument index = 0");
    } else if (thrown instanceof IllegalAccessError || thrown instanceof IllegalAccessException) {
      return message.contains("module java.") && message.contains("export");
    } else if (thrown instanceof ClassNotFoundException
        || thrown instanceof NoSuchMethodError
        || thrown instanceof NoSuchMethodException) {
      Matcher name = MEMBER.matcher(message);
      return name.find() && androidHas(name.group());
    }
    return thrown instanceof InaccessibleObjectException
        || ANDROIDS_LETTER.matcher(message).matches();
  }

  private static boolean androidHas(String name) {
    return DROPPED.matcher(name).lookingAt()
        || PRIVATE_PACKAGE.matcher(name).lookingAt()
        || ApiLevel.isAtLeast(35) && NEWER.matcher(name).lookingAt();
  }

  /** Whether it is sound once ICU's comments, and the properties that ICU knows, are taken out. */
  private static boolean icuAccepts(String pattern) {
    String plain =
        PROPERTY
            .matcher(ICU_ONLY.matcher(String.valueOf(pattern)).replaceAll(""))
            .replaceAll(each -> isProperty(each.group()) ? "x" : "\\\\p{unknown}");
    try {
      Pattern.compile(plain);
      return !plain.equals(pattern);
    } catch (PatternSyntaxException onAndroidToo) {
      return false;
    }
  }

  private static boolean isProperty(String expression) {
    try {
      new UnicodeSet("[" + expression + "]");
      return true;
    } catch (IllegalArgumentException unknownToIcu) {
      try {
        Pattern.compile(expression);
        return true;
      } catch (PatternSyntaxException unknownToJava) {
        return false;
      }
    }
  }
}
