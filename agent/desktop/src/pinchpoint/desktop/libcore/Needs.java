package pinchpoint.desktop.libcore;

import pinchpoint.desktop.platform.ApiLevel;

/** The translator puts one of these before each use of a member that older levels lack. */
public final class Needs {
  private Needs() {}

  public static void method(int level, String message) {
    if (!ApiLevel.isAtLeast(level)) {
      throw new NoSuchMethodError(message);
    }
  }

  public static void field(int level, String message) {
    if (!ApiLevel.isAtLeast(level)) {
      throw new NoSuchFieldError(message);
    }
  }
}
