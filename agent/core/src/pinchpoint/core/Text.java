package pinchpoint.core;

import java.nio.charset.StandardCharsets;

/** Makes an app's text safe to send. */
final class Text {
  private Text() {}

  /** At most this many characters. Half a surrogate pair, which is no valid JSON, becomes "?". */
  static String clip(CharSequence text, int maxChars) {
    if (text == null) {
      return "";
    }
    String whole = text.toString();
    String start = whole.substring(0, Math.min(whole.length(), maxChars));
    return new String(start.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }
}
