package example.phone;

import android.graphics.Path;
import android.graphics.PathIterator;
import android.os.Bundle;
import androidx.datastore.core.NativeSharedCounter;
import androidx.graphics.path.ConicConverter;
import androidx.graphics.path.PathIteratorPreApi34Impl;
import androidx.sqlite.driver.bundled.BundledSQLiteConnectionKt;
import androidx.sqlite.driver.bundled.BundledSQLiteDriverKt;
import androidx.sqlite.driver.bundled.BundledSQLiteStatementKt;

/** Calls the native libraries of androidx as their own Kotlin code does. */
public class Libraries extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Counter", Libraries::count);
    button("Conic", Libraries::convertCircle);
    button("Segments", Libraries::walkTriangleAndLine);
    button("SQLite", this::query);
  }

  private void query() {
    System.loadLibrary("sqliteJni");
    long database = BundledSQLiteDriverKt.nativeOpen(getFilesDir() + "/notes.db", 6);
    note(BundledSQLiteConnectionKt.nativeInTransaction(database));
    BundledSQLiteStatementKt.nativeStep(BundledSQLiteConnectionKt.nativePrepare(database, "BEGIN"));
    note(BundledSQLiteConnectionKt.nativeInTransaction(database));
    long query =
        BundledSQLiteConnectionKt.nativePrepare(database, "SELECT upper(?) AS word, length(?)");
    note(BundledSQLiteStatementKt.nativeGetColumnName(query, 0));
    BundledSQLiteStatementKt.nativeBindText(query, 1, "row");
    BundledSQLiteStatementKt.nativeBindBlob(query, 2, new byte[3]);
    while (BundledSQLiteStatementKt.nativeStep(query)) {
      note(BundledSQLiteStatementKt.nativeGetText(query, 0));
      note(BundledSQLiteStatementKt.nativeGetLong(query, 1));
    }
    BundledSQLiteStatementKt.nativeReset(query);
    BundledSQLiteConnectionKt.nativeClose(database);
  }

  private static void count() {
    System.loadLibrary("datastore_shared_counter");
    NativeSharedCounter library = new NativeSharedCounter();
    long counter = library.nativeCreateSharedCounter(0);
    library.nativeIncrementAndGetCounterValue(counter);
    note(library.nativeIncrementAndGetCounterValue(counter));
    note(library.nativeGetCounterValue(counter));
    note(library.nativeGetCounterValue(library.nativeCreateSharedCounter(1)));
  }

  /** Notes how far from the centre each curve ends, and how far its middle is. */
  private static void convertCircle() {
    System.loadLibrary("androidx.graphics.path");
    Path circle = new Path();
    circle.addCircle(0, 0, 100, Path.Direction.CW);
    PathIterator segments = circle.getPathIterator();
    float[] conic = new float[8];
    segments.next(conic, 0);
    segments.next(conic, 0);
    float[] curves = new float[130];
    int count = new ConicConverter().internalConicToQuadratics(conic, 0, curves, conic[6], 0.25f);
    for (int i = 0; i < 4 * count; i += 4) {
      float x = (curves[i] + 2 * curves[i + 2] + curves[i + 4]) / 4;
      float y = (curves[i + 1] + 2 * curves[i + 3] + curves[i + 5]) / 4;
      note(
          Math.round(Math.hypot(curves[i + 4], curves[i + 5]))
              + ":"
              + Math.round(Math.hypot(x, y)));
    }
  }

  private static void walkTriangleAndLine() {
    Path path = new Path();
    path.moveTo(1, 0);
    path.lineTo(9, 0);
    path.lineTo(5, 9);
    path.close();
    path.moveTo(20, 0);
    path.lineTo(30, 0);
    PathIteratorPreApi34Impl library = new PathIteratorPreApi34Impl();
    long iterator = library.createInternalPathIterator(path, 0, 0.25f);
    while (library.internalPathIteratorHasNext(iterator)) {
      float[] points = new float[8];
      note(library.internalPathIteratorNext(iterator, points, 0) + ":" + (int) points[0]);
    }
  }
}
