package androidx.sqlite.driver.bundled;

/** Native methods of the library, which keep their names in a shrunk app. */
public class BundledSQLiteStatementKt {
  public static native void nativeBindText(long statement, int index, String value);

  public static native void nativeBindBlob(long statement, int index, byte[] value);

  public static native boolean nativeStep(long statement);

  public static native String nativeGetText(long statement, int column);

  public static native long nativeGetLong(long statement, int column);

  public static native String nativeGetColumnName(long statement, int column);

  public static native void nativeReset(long statement);
}
