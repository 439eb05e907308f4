package pinchpoint.core;

/** Lets the Frida script prove that its hooks work on this runtime before any app is blamed. */
public final class SelfTest {
  /** The script replaces this with a method that answers true. */
  public boolean isHooked() {
    return false;
  }

  /** Some runtimes lose hooks in a garbage collection. */
  public static boolean hooksHold() {
    SelfTest subject = new SelfTest();
    boolean before = subject.isHooked();
    Runtime.getRuntime().gc();
    return before && subject.isHooked();
  }
}
