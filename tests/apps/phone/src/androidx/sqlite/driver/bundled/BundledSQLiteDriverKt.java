package androidx.sqlite.driver.bundled;

/** Native methods of the library, which keep their names in a shrunk app. */
public class BundledSQLiteDriverKt {
  public static native long nativeOpen(String path, int flags);
}
