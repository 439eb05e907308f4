package pinchpoint.desktop.libcore;

import android.icu.text.UnicodeSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The sets of characters in one of ICU's regular expressions, written as the JDK's. */
final class IcuSets {
  static final String BAD_PROPERTY = "Incorrect Unicode property";

  private static final String UNCLOSED = "Missing closing bracket in character class";
  private static final String OPERATORS = "\\.[]{}()*+?^$|";
  private static final String NOTHING = "[^\\x{0}-\\x{10FFFF}]";
  private static final int NO_CHARACTER = -1;

  /** Both know these, so ICU's tables need not be loaded for them. */
  private static final Set<String> COMMON =
      Set.of(
          "L", "Lu", "Ll", "M", "Mn", "N", "Nd", "P", "S", "Sc", "So", "Z", "Zs", "C", "Cc",
          "Alpha", "Alnum", "ASCII", "Blank", "Cntrl", "Digit", "Graph", "Lower", "Print", "Punct",
          "Space", "Upper", "XDigit");

  /** Whether a class was met that the JDK keeps to ASCII unless told otherwise. */
  boolean usesUnicode;

  private final IcuText text;

  IcuSets(IcuText text) {
    this.text = text;
  }

  static boolean isAsciiLetter(int character) {
    return character >= 'a' && character <= 'z' || character >= 'A' && character <= 'Z';
  }

  static String literal(int character) {
    if (OPERATORS.indexOf(character) >= 0) {
      return "\\" + (char) character;
    }
    return character < Character.MIN_SURROGATE ? Character.toString(character) : spelled(character);
  }

  /** At an opening bracket. Operators apply from left to right. */
  String take() {
    String posix = takePosix();
    if (posix != null) {
      return posix;
    }
    text.take();
    boolean negated = text.take('^');
    if (text.isAny("-&") && text.isFollowedBy(Character.toString(text.current()))) {
      throw text.error(IcuPattern.SYNTAX);
    }
    String left = "";
    String operator = "";
    StringBuilder union = new StringBuilder();
    int last = NO_CHARACTER;
    boolean afterSet = false;
    boolean afterOperator = false;
    for (boolean first = true; first || !text.is(']'); first = false) {
      int item = NO_CHARACTER;
      boolean isSet = false;
      if (text.current() == IcuText.END) {
        throw text.error(UNCLOSED);
      } else if (text.is('[')) {
        union.append(take());
        isSet = true;
      } else if (text.take('\\')) {
        isSet = text.isAny("pP");
        String named = takeClass();
        item = named == null ? takeEscaped() : NO_CHARACTER;
        union.append(named == null ? spelled(item) : named);
      } else if (first || afterOperator || !text.isAny("-&")) {
        item = text.take();
        union.append(spelled(item));
      } else {
        int sign = text.take();
        if (text.take(sign) || afterSet && text.is('[')) {
          left = combined(left, operator, union);
          operator = sign == '-' ? "&&[^" : "&&[";
          union.setLength(0);
          if (text.is(']')) {
            throw text.error(IcuPattern.SYNTAX);
          }
          afterOperator = true;
          continue;
        } else if (sign == '-' && last != NO_CHARACTER && !text.isAny("[]")) {
          union.append('-').append(spelled(takeRangeEnd(last)));
        } else {
          union.append(spelled(sign));
          item = sign == '&' && !afterSet ? last : NO_CHARACTER;
        }
      }
      last = item;
      afterSet = isSet;
      afterOperator = false;
    }
    text.take();
    return (negated ? "[^" : "[") + combined(left, operator, union) + "]";
  }

  /** After a backslash. Null if no class follows. */
  String takeClass() {
    if (text.isAny("dDhHsSvVwW")) {
      usesUnicode = true;
      return "\\" + (char) text.take();
    } else if (text.isAny("pP")) {
      boolean negated = text.is('P');
      return property(text.takeBraced(), negated);
    }
    return null;
  }

  /** After a backslash. Android has ICU refuse a letter that stands for nothing. */
  int takeEscaped() {
    if (text.is('N')) {
      return text.takeNamed();
    } else if (text.current() == IcuText.END || isAsciiLetter(text.current())) {
      throw text.error(IcuText.BAD_ESCAPE);
    }
    return text.take();
  }

  private int takeRangeEnd(int start) {
    if (text.current() == IcuText.END) {
      throw text.error(UNCLOSED);
    }
    boolean escaped = text.take('\\');
    if (escaped && text.isAny("dDsSwW")) {
      throw text.error(IcuPattern.SYNTAX);
    }
    int end = escaped && text.is('N') ? text.takeNamed() : text.take();
    if (end < start) {
      throw text.error("In a character range [x-y], x is greater than y");
    }
    return end;
  }

  /** Null unless the bracket opens {@code [:name:]}. */
  private String takePosix() {
    if (!text.isFollowedBy(":")) {
      return null;
    }
    String rest = text.rest();
    int end = rest.indexOf(':', 1);
    boolean negated = rest.startsWith(":^");
    if (end <= (negated ? 2 : 1) || !rest.startsWith(":]", end)) {
      return null;
    }
    text.skip(end + 2);
    return property(rest.substring(negated ? 2 : 1, end), negated);
  }

  private String property(String name, boolean negated) {
    usesUnicode = true;
    String escape = negated ? "\\P{" : "\\p{";
    if (COMMON.contains(name) || name.startsWith("java") && jdkKnows(name)) {
      return escape + name + "}";
    }
    UnicodeSet members = membersOf(name);
    // The JDK tests a property in one step, but a list of ranges one by one.
    for (String spelling : List.of(name, "Is" + name)) {
      if (jdkKnows(spelling)) {
        return escape + spelling + "}";
      }
    }
    if (negated) {
      members.complement();
    }
    StringBuilder ranges = new StringBuilder();
    for (int i = 0; i < members.getRangeCount(); i++) {
      ranges.append(spelled(members.getRangeStart(i)) + "-" + spelled(members.getRangeEnd(i)));
    }
    return ranges.isEmpty() ? NOTHING : "[" + ranges + "]";
  }

  /** ICU takes its own names, and Java's for blocks and with the prefix "Is". */
  private UnicodeSet membersOf(String name) {
    String other = name;
    if (name.equalsIgnoreCase("word")) {
      other = "Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control";
    } else if (name.equals("all")) {
      other = "Any";
    } else if (name.startsWith("In")) {
      other = "Block=" + name.substring(2);
    } else if (name.startsWith("Is") && !name.contains("=")) {
      other = name.equalsIgnoreCase("IsTitleCase") ? "Lt" : name.substring(2);
    }
    for (String spelling : List.of(name, other)) {
      try {
        return new UnicodeSet("[\\p{" + spelling + "}]");
      } catch (IllegalArgumentException unknown) {
        // The other may be known.
      }
    }
    throw text.error(BAD_PROPERTY);
  }

  private static boolean jdkKnows(String property) {
    try {
      Pattern.compile("(?U)\\p{" + property + "}");
      return true;
    } catch (PatternSyntaxException unknown) {
      return false;
    }
  }

  private static String combined(String left, String operator, CharSequence right) {
    return operator.isEmpty() ? right.toString() : "[[" + left + "]" + operator + right + "]]";
  }

  private static String spelled(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }
}
