package pinchpoint.desktop.libcore;

/** Takes the place of a desktop device of the newest level. */
public final class Needs {
  private Needs() {}

  public static void method(int level, String message) {
    if (level == Integer.MAX_VALUE) {
      throw new NoSuchMethodError(message);
    }
  }

  public static void field(int level, String message) {}
}
