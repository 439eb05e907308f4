package pinchpoint.desktop.libcore;

import java.util.regex.Pattern;

/** Takes the desktop device's place, and leaves expressions to the JDK. */
public final class Regexes {
  private Regexes() {}

  public static String forJdk(String regex) {
    return regex;
  }

  public static Pattern compile(String regex) {
    return Pattern.compile(regex);
  }
}
