package pinchpoint.desktop.libcore;

/** Takes the place of a desktop device that has everything. */
public final class Needs {
  private Needs() {}

  public static void method(int level, String message) {}

  public static void field(int level, String message) {}
}
