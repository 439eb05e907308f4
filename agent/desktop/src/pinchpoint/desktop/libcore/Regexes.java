package pinchpoint.desktop.libcore;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.ApiLevel;

/** The app's regular expressions, which on Android are ICU's. The JDK's engine matches them. */
public final class Regexes {
  private record Source(String regex, int flags) {}

  private static final int MAX_REMEMBERED = 2000;
  private static final Map<Source, String> REWRITTEN = new ConcurrentHashMap<>();

  private Regexes() {}

  public static Pattern compile(String regex) {
    return compile(regex, 0);
  }

  public static Pattern compile(String regex, int flags) {
    if ((flags & Pattern.CANON_EQ) != 0) {
      throw ApiLevel.isAtLeast(34)
          ? new IllegalArgumentException("CANON_EQ flag isn't supported")
          : new UnsupportedOperationException("CANON_EQ flag not supported");
    } else if ((flags & Pattern.UNICODE_CHARACTER_CLASS) != 0) {
      throw new IllegalArgumentException("UNICODE_CHARACTER_CLASS flag not supported");
    }
    String rewritten = (flags & Pattern.LITERAL) != 0 ? regex : rewritten(regex, flags);
    int unicode = (flags & Pattern.CASE_INSENSITIVE) != 0 ? Pattern.UNICODE_CASE : 0;
    Pattern pattern = Pattern.compile(rewritten, flags & ~Pattern.COMMENTS | unicode);
    if (rewritten.isEmpty()) {
      // The JDK compiles an empty one only for its first matcher.
      pattern.matcher("");
    }
    // Once it is compiled, these only tell the app what it asked for.
    if (!rewritten.equals(regex)) {
      ReflectionHelpers.setField(Pattern.class, pattern, "pattern", regex);
    }
    if (pattern.flags() != flags) {
      ReflectionHelpers.setField(Pattern.class, pattern, "flags0", flags);
    }
    return pattern;
  }

  public static boolean matches(String regex, CharSequence input) {
    return Pattern.matches(forJdk(regex), input);
  }

  /** As {@code TextUtils} does. */
  public static String[] split(String text, String regex) {
    return text.isEmpty() ? new String[0] : text.split(forJdk(regex), -1);
  }

  /** An expression that means to the JDK what this one means to ICU. */
  public static String forJdk(String regex) {
    return rewritten(regex, 0);
  }

  private static String rewritten(String regex, int flags) {
    if (REWRITTEN.size() > MAX_REMEMBERED) {
      REWRITTEN.clear();
    }
    Source source = new Source(Objects.requireNonNull(regex, "pattern == null"), flags);
    return REWRITTEN.computeIfAbsent(source, key -> new IcuPattern(regex, flags).forJdk());
  }
}
