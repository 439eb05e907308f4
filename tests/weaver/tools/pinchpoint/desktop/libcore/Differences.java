package pinchpoint.desktop.libcore;

/** Takes the desktop device's place, and does as the JVM does. */
public final class Differences {
  private Differences() {}

  public static float abs(float value) {
    return Math.abs(value);
  }

  public static void reword(Throwable caught) {}
}
