package pinchpoint.desktop.libcore;

import android.icu.lang.UCharacter;
import java.util.regex.PatternSyntaxException;

/** Reads a regular expression a character at a time, with ICU's quoting, escapes and comments. */
final class IcuText {
  static final int END = -1;
  static final String BAD_ESCAPE = "Unrecognized backslash escape sequence in pattern";

  private static final String LINE_ENDS = "\n\r\u0085\u2028";
  private static final String SPACES = "\t\n\u000B\f\r \u0085\u200E\u200F\u2028\u2029";
  private static final String CONTROL_LETTERS = "aefnrt";
  private static final String CONTROLS = "\u0007\u001B\f\n\r\t";

  /** Whether white space and comments are passed over. */
  boolean freeSpacing;

  private final String pattern;
  private int position;
  private boolean quoting;
  private boolean afterBackslash;
  private boolean commentsOff;
  private int current;
  private boolean literal;

  IcuText(String pattern, boolean freeSpacing) {
    this.pattern = pattern;
    this.freeSpacing = freeSpacing;
    advance();
  }

  int current() {
    return current;
  }

  /** Whether the current character was quoted or spelled out, and so is no operator. */
  boolean isLiteral() {
    return literal;
  }

  boolean is(int operator) {
    return current == operator && !literal;
  }

  boolean isAny(String operators) {
    return !literal && current != END && operators.indexOf(current) >= 0;
  }

  boolean isDigit() {
    return !literal && current != END && Character.isDigit(current);
  }

  /** Whether the pattern goes on, just after the current character, with this text. */
  boolean isFollowedBy(String text) {
    return pattern.startsWith(text, position);
  }

  /** The pattern's text after the current character. */
  String rest() {
    return pattern.substring(position);
  }

  boolean take(int operator) {
    boolean found = is(operator);
    if (found) {
      advance();
    }
    return found;
  }

  int take() {
    int taken = current;
    advance();
    return taken;
  }

  /** Passes the current character, and so many of {@link #rest} as they stand. */
  void skip(int length) {
    position += length;
    advance();
  }

  /** As {@link #take(int)}, where a number sign may follow that starts no comment. */
  boolean takeBeforeSign(int operator) {
    commentsOff = true;
    boolean found = take(operator);
    commentsOff = false;
    return found;
  }

  PatternSyntaxException error(String description) {
    return new PatternSyntaxException(description, pattern, position);
  }

  private void advance() {
    current = read();
    literal = false;
    if (quoting) {
      if (current == '\\' && isFollowedBy("E")) {
        position++;
        quoting = false;
        advance();
      } else {
        literal = current != END;
      }
    } else if (afterBackslash) {
      afterBackslash = false;
    } else {
      skipSpacing();
      if (current == '\\') {
        escape();
      }
    }
  }

  private void skipSpacing() {
    while (freeSpacing && current != END) {
      if (current == '#' && !commentsOff) {
        while (current != END && LINE_ENDS.indexOf(current) < 0) {
          current = read();
        }
      }
      if (current == END || SPACES.indexOf(current) < 0) {
        return;
      }
      current = read();
    }
  }

  private void escape() {
    int before = position;
    int letter = read();
    if (letter == 'Q') {
      quoting = true;
      advance();
      return;
    }
    int control = letter == END ? -1 : CONTROL_LETTERS.indexOf(letter);
    literal = true;
    if (control >= 0) {
      current = CONTROLS.charAt(control);
    } else if (letter == 'c') {
      int named = read();
      current = named == END ? letter : named & 0x1F;
    } else if (letter == '0') {
      current = octal();
    } else if (letter == 'u' || letter == 'U' || letter == 'x') {
      current = withLowSurrogate(hexadecimal(letter));
    } else {
      position = before;
      literal = false;
      afterBackslash = true;
    }
  }

  private int octal() {
    int value = number(8, 1, 2);
    int third = position < pattern.length() ? Character.digit(pattern.charAt(position), 8) : -1;
    return third < 0 || value * 8 > 0xFF ? value : value * 8 + number(8, 1, 1);
  }

  private int hexadecimal(int letter) {
    if (letter != 'x') {
      int digits = letter == 'u' ? 4 : 8;
      return number(16, digits, digits);
    } else if (!isFollowedBy("{")) {
      return number(16, 1, 2);
    }
    position++;
    int value = number(16, 1, 8);
    if (read() != '}') {
      throw error(BAD_ESCAPE);
    }
    return value;
  }

  private int withLowSurrogate(int high) {
    int before = position;
    if (high <= Character.MAX_VALUE && Character.isHighSurrogate((char) high)) {
      int low = read();
      if (low == '\\' && (isFollowedBy("u") || isFollowedBy("x") || isFollowedBy("U"))) {
        low = hexadecimal(read());
      }
      if (low >= 0 && low <= Character.MAX_VALUE && Character.isLowSurrogate((char) low)) {
        return Character.toCodePoint((char) high, (char) low);
      }
    }
    position = before;
    return high;
  }

  /** For the current {@code N} of {@code \N{NAME}}. */
  int takeNamed() {
    int named = UCharacter.getCharFromName(takeBraced());
    if (named < 0) {
      throw error(IcuSets.BAD_PROPERTY);
    }
    return named;
  }

  /** Passes the current letter, and returns what is in the braces after it. */
  String takeBraced() {
    advance();
    StringBuilder name = new StringBuilder();
    if (!take('{')) {
      throw error(IcuSets.BAD_PROPERTY);
    }
    while (!take('}')) {
      if (current == END) {
        throw error(IcuSets.BAD_PROPERTY);
      }
      name.appendCodePoint(take());
    }
    return name.toString();
  }

  private int number(int radix, int fewest, int most) {
    long value = 0;
    int digits = 0;
    for (; digits < most && position < pattern.length(); digits++, position++) {
      int digit = Character.digit(pattern.charAt(position), radix);
      if (digit < 0) {
        break;
      }
      value = value * radix + digit;
    }
    if (digits < fewest || value > Character.MAX_CODE_POINT) {
      throw error(BAD_ESCAPE);
    }
    return (int) value;
  }

  private int read() {
    if (position >= pattern.length()) {
      return END;
    }
    int read = pattern.codePointAt(position);
    position += Character.charCount(read);
    return read;
  }
}
