package example.everyday;

import android.app.Activity;
import android.content.ContentValues;
import android.content.ContextWrapper;
import android.database.Cursor;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.net.Uri;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Calls that work on a phone with Android 15. Each is named by the file and method of Android's
 * source that say so: a path of the SDK's sources, or one that begins with a provider's repository.
 * Those of LivedIn, Refusals and RoundTrips test this device too, and most are named by what they
 * check.
 */
abstract class Subject extends ContextWrapper {
  interface Call {
    void run() throws Exception;
  }

  final Map<String, Call> calls = new LinkedHashMap<>();
  final Activity activity;

  Subject(Activity activity) {
    super(activity);
    this.activity = activity;
  }

  abstract void declare();

  final void call(String source, Call call) {
    if (calls.put(source, call) != null) {
      throw new IllegalArgumentException(source + " is there twice");
    }
  }

  final void holds(String source, Callable<Boolean> fact) {
    call(source, () -> check(fact.call()));
  }

  final void gives(String source, Object expected, Callable<?> value) {
    call(source, () -> same(expected, value.call()));
  }

  final <T> T the(Class<T> service) {
    return getSystemService(service);
  }

  final <T> T onMain(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    activity.runOnUiThread(task);
    try {
      return await(task);
    } catch (ExecutionException thrown) {
      throw new IllegalStateException(thrown.getCause());
    }
  }

  /** The first row's value in one column, or null if there is no row. */
  final String first(Uri uri, String column, String where, String... values) {
    try (Cursor rows =
        getContentResolver().query(uri, new String[] {column}, where, values, null)) {
      return rows.moveToFirst() ? rows.getString(0) : null;
    }
  }

  /** From names and values in turn. */
  static ContentValues row(Object... pairs) {
    ContentValues row = new ContentValues();
    for (int i = 0; i < pairs.length; i += 2) {
      row.put((String) pairs[i], String.valueOf(pairs[i + 1]));
    }
    return row;
  }

  static Bitmap picture() {
    Bitmap bitmap = Bitmap.createBitmap(64, 48, Bitmap.Config.ARGB_8888);
    bitmap.eraseColor(Color.RED);
    return bitmap;
  }

  static byte[] jpeg() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    picture().compress(Bitmap.CompressFormat.JPEG, 90, bytes);
    return bytes.toByteArray();
  }

  static File write(File file, byte[] content) throws IOException {
    Files.write(file.toPath(), content);
    return file;
  }

  static <T> T await(Future<T> result) throws Exception {
    return result.get(8, TimeUnit.SECONDS);
  }

  static void check(boolean fact) {
    same(true, fact);
  }

  static void same(Object expected, Object found) {
    if (!Objects.equals(expected, found)) {
      throw new AssertionError(found + " in place of " + expected);
    }
  }

  static void unchecked(Call call) {
    try {
      call.run();
    } catch (Exception thrown) {
      throw new IllegalStateException(thrown);
    }
  }
}
