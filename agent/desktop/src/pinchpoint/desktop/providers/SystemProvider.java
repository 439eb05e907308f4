package pinchpoint.desktop.providers;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.phone.Permissions;

/** A provider that comes with the phone. It runs in the app's process, and does its own checks. */
abstract class SystemProvider extends ContentProvider {
  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public String getType(Uri uri) {
    return null;
  }

  @Override
  public Uri insert(Uri uri, ContentValues row) {
    throw unknown(uri);
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    throw unknown(uri);
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    throw unknown(uri);
  }

  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Marks.nothing(Rule.MISSING_FRAMEWORK.at("the provider's call " + method));
    return null;
  }

  static Context app() {
    return RuntimeEnvironment.getApplication();
  }

  static boolean holds(String permission) {
    return Permissions.holds(permission);
  }

  static void require(String permission, Uri uri) {
    if (!holds(permission)) {
      throw new SecurityException(
          "Permission Denial: " + uri + " requires android.permission." + permission);
    }
  }

  /** The phone's provider knows more URIs than this one, so the app is not blamed. */
  static RuntimeException unknown(Uri uri) {
    return Marks.thrown(
        new IllegalArgumentException("Unknown URL " + uri),
        Rule.MISSING_FRAMEWORK.at(uri.getAuthority()));
  }

  static ParcelFileDescriptor serve(byte[] content) throws FileNotFoundException {
    try {
      Path file =
          Files.createTempFile(
              RuntimeEnvironment.getTempDirectory().createIfNotExists("served"), "", "");
      return ParcelFileDescriptor.open(
          Files.write(file, content).toFile(), ParcelFileDescriptor.MODE_READ_ONLY);
    } catch (IOException full) {
      throw new FileNotFoundException(full.getMessage());
    }
  }
}
