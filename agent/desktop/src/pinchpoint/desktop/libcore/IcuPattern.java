package pinchpoint.desktop.libcore;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks a regular expression against ICU's grammar, and writes it in the JDK's. */
final class IcuPattern {
  static final String SYNTAX = "Syntax error in regexp pattern";

  private static final String NESTING = "Incorrectly nested parentheses in regexp pattern";
  private static final String INTERVAL = "Error in {min,max} interval";
  private static final String BAD_NAME = "U_REGEX_INVALID_CAPTURE_GROUP_NAME";
  private static final int MAX_COUNT = 0xFF_FFFF;

  /** The length of a match that has no limit. Others stay well below the largest long. */
  private static final long ENDLESS = Integer.MAX_VALUE;

  private final IcuText text;
  private final IcuSets sets;
  private final StringBuilder out = new StringBuilder();
  private final Set<String> names = new HashSet<>();
  private int groups;
  private int highestReference;
  private boolean ignoresCase;

  IcuPattern(String pattern, int flags) {
    text = new IcuText(pattern, (flags & Pattern.COMMENTS) != 0);
    sets = new IcuSets(text);
  }

  /** Throws what Android does if ICU refuses it. Plain text stays as it is, to be split quickly. */
  String forJdk() {
    alternatives();
    if (text.current() != IcuText.END) {
      throw text.error(NESTING);
    } else if (highestReference > groups) {
      throw text.error("Back-reference to a non-existent capture group");
    }
    return (sets.usesUnicode ? "(?U)" : ignoresCase ? "(?u)" : "") + out;
  }

  /** Like the methods below, this returns the length of the longest match. */
  private long alternatives() {
    long longest = 0;
    long length = 0;
    while (text.current() != IcuText.END && !text.is(')')) {
      if (text.take('|')) {
        out.append('|');
        length = 0;
      } else {
        length = Math.min(ENDLESS, length + term());
        longest = Math.max(longest, length);
      }
    }
    return longest;
  }

  private long term() {
    if (text.isAny("*+?{}")) {
      throw text.error(SYNTAX);
    } else if (text.take('(')) {
      return group();
    } else if (text.take('\\')) {
      return escape();
    } else if (text.is('[')) {
      out.append(sets.take());
    } else if (text.isAny("^$")) {
      out.appendCodePoint(text.take());
      return quantified(0);
    } else if (text.take('.')) {
      out.append('.');
    } else {
      out.append(IcuSets.literal(text.take()));
    }
    return quantified(1);
  }

  private long escape() {
    if (text.isAny("AbBGzZ")) {
      sets.usesUnicode |= text.isAny("bB");
      out.append('\\').appendCodePoint(text.take());
      return 0;
    } else if (text.isAny("RX")) {
      long length = text.is('R') ? 2 : ENDLESS;
      out.append('\\').appendCodePoint(text.take());
      return quantified(length);
    } else if (text.take('k')) {
      String name = text.take('<') ? name() : "";
      if (!names.contains(name)) {
        throw text.error(BAD_NAME);
      }
      out.append("\\k<").append(name).append('>');
      return quantified(ENDLESS);
    } else if (text.isDigit()) {
      int number = Character.digit(text.take(), 10);
      while (number < groups && text.isDigit()) {
        number = number * 10 + Character.digit(text.take(), 10);
      }
      highestReference = Math.max(highestReference, number);
      out.append("(?:\\").append(number).append(')');
      return quantified(ENDLESS);
    }
    String set = sets.takeClass();
    out.append(set != null ? set : IcuSets.literal(sets.takeEscaped()));
    return quantified(1);
  }

  private long group() {
    if (!text.takeBeforeSign('?')) {
      groups++;
      return quantified(body("("));
    } else if (text.is('#')) {
      skipComment();
      return 0;
    } else if (text.isAny(":>")) {
      return quantified(body("(?" + (char) text.take()));
    } else if (text.isAny("=!")) {
      return body("(?" + (char) text.take()) == ENDLESS ? ENDLESS : 0;
    } else if (!text.take('<')) {
      return flags();
    } else if (text.isAny("=!")) {
      if (body("(?<" + (char) text.take()) == ENDLESS) {
        throw text.error("Look-behind pattern matches must have a bounded maximum length");
      }
      return 0;
    }
    String name = name();
    if (!names.add(name)) {
      throw text.error(BAD_NAME);
    }
    groups++;
    return quantified(body("(?<" + name + ">"));
  }

  private long body(String opening) {
    return body(opening, text.freeSpacing);
  }

  private long body(String opening, boolean spacingAfter) {
    out.append(opening);
    long length = alternatives();
    text.freeSpacing = spacingAfter;
    if (!text.take(')')) {
      throw text.error(NESTING);
    }
    out.append(')');
    return length;
  }

  private void skipComment() {
    while (!text.take(')')) {
      if (text.take() == IcuText.END) {
        throw text.error(NESTING);
      }
    }
  }

  private long flags() {
    if (!text.isAny("dimsuwx-")) {
      throw text.error(SYNTAX);
    }
    StringBuilder on = new StringBuilder();
    StringBuilder off = new StringBuilder();
    boolean before = text.freeSpacing;
    boolean spacing = before;
    for (StringBuilder side = on; text.isAny("dimsuwx-"); ) {
      int flag = text.take();
      if (flag == '-') {
        side = off;
      } else if (flag == 'x') {
        spacing = side == on;
      } else if (flag != 'u' && flag != 'w') {
        side.append((char) flag);
        ignoresCase |= flag == 'i';
      }
    }
    String opening = "(?" + on + (off.isEmpty() ? "" : "-" + off);
    text.freeSpacing = spacing;
    if (text.take(':')) {
      return quantified(body(opening + ":", before));
    } else if (!text.take(')')) {
      throw text.error("Invalid value for match mode flags");
    }
    out.append(opening.length() > 2 ? opening + ")" : "");
    return 0;
  }

  private String name() {
    StringBuilder name = new StringBuilder();
    while (!text.isLiteral()
        && (IcuSets.isAsciiLetter(text.current()) || !name.isEmpty() && text.isDigit())) {
      name.appendCodePoint(text.take());
    }
    if (name.isEmpty() || !text.take('>')) {
      throw text.error(name.isEmpty() ? SYNTAX : BAD_NAME);
    }
    return name.toString();
  }

  private long quantified(long length) {
    while (text.is('(') && text.isFollowedBy("?#")) {
      text.take();
      text.takeBeforeSign('?');
      skipComment();
    }
    long most;
    if (text.isAny("*+?")) {
      most = text.is('?') ? 1 : ENDLESS;
      out.appendCodePoint(text.take());
    } else if (text.take('{')) {
      most = interval();
    } else {
      return length;
    }
    if (text.is('?') && out.charAt(out.length() - 1) == '?') {
      // ICU compiles this to a jump backwards, which it takes for a loop.
      most = ENDLESS;
    }
    if (text.isAny("?+")) {
      out.appendCodePoint(text.take());
    }
    return most == ENDLESS ? ENDLESS : Math.min(ENDLESS, length * most);
  }

  private long interval() {
    long fewest = count();
    long most = !text.take(',') ? fewest : text.isDigit() ? count() : ENDLESS;
    if (!text.take('}')) {
      throw text.error(INTERVAL);
    } else if (most < fewest) {
      throw text.error("In {min,max}, max is less than min");
    }
    out.append('{').append(fewest).append(',').append(most == ENDLESS ? "" : most).append('}');
    return most;
  }

  private long count() {
    if (!text.isDigit()) {
      throw text.error(INTERVAL);
    }
    long count = 0;
    while (text.isDigit()) {
      count = count * 10 + Character.digit(text.take(), 10);
      if (count > MAX_COUNT) {
        throw text.error("Decimal number is too large");
      }
    }
    return count;
  }
}
