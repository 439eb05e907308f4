package androidx.datastore.core;

/** The native methods of DataStore, which keep their names in a shrunk app. */
public class NativeSharedCounter {
  public native int nativeTruncateFile(int descriptor);

  public native long nativeCreateSharedCounter(int descriptor);

  public native int nativeGetCounterValue(long counter);

  public native int nativeIncrementAndGetCounterValue(long counter);
}
