package pinchpoint.desktop.libcore;

/** Takes the desktop device's place, and does as the JVM does. */
public final class Differences {
  private Differences() {}

  public static float abs(float value) {
    return Math.abs(value);
  }

  public static void getChars(String text, int start, int end, char[] target, int at) {
    text.getChars(start, end, target, at);
  }

  public static void reword(Throwable caught) {}
}
