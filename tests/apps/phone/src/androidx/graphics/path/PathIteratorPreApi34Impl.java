package androidx.graphics.path;

import android.graphics.Path;

/** Native methods of the library, which keep their names in a shrunk app. */
public class PathIteratorPreApi34Impl {
  public native long createInternalPathIterator(Path path, int conics, float tolerance);

  public native boolean internalPathIteratorHasNext(long iterator);

  public native int internalPathIteratorNext(long iterator, float[] points, int offset);
}
