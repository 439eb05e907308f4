package androidx.sqlite.driver.bundled;

/** Native methods of the library, which keep their names in a shrunk app. */
public class BundledSQLiteConnectionKt {
  public static native long nativePrepare(long connection, String sql);

  public static native boolean nativeInTransaction(long connection);

  public static native void nativeClose(long connection);
}
