package pinchpoint.desktop.platform;

/** Android spares an app the rules that came after the level that it targets. */
public final class TargetSdk {
  private static final int TARGET = Integer.getInteger("pinchpoint.targetSdk");

  private TargetSdk() {}

  public static boolean isAtLeast(int level) {
    return TARGET >= level;
  }

  /** Whether this Android has the rules of that level, and holds the app to them. */
  public static boolean hasRulesOf(int level) {
    return isAtLeast(level) && ApiLevel.isAtLeast(level);
  }
}
