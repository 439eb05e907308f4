package pinchpoint.desktop.shadows;

import android.content.Context;
import android.content.Intent;
import android.media.MediaScannerConnection;
import android.net.Uri;
import com.android.internal.os.BackgroundThread;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Up to API level 29 a scan is asked of a service in another app, and later of the MediaStore. */
@Implements(MediaScannerConnection.class)
public class MediaScannerShadow {
  @Implementation(maxSdk = 29)
  @SuppressWarnings("deprecation") // The typed getParcelable needs API level 33.
  protected static void scanFile(
      Context context,
      String[] paths,
      String[] types,
      MediaScannerConnection.OnScanCompletedListener listener) {
    for (String path : paths) {
      BackgroundThread.getHandler()
          .post(
              () -> {
                Uri uri =
                    context
                        .getContentResolver()
                        .call(Uri.parse("content://media"), "scan_file", path, null)
                        .getParcelable(Intent.EXTRA_STREAM);
                if (listener != null) {
                  listener.onScanCompleted(path, uri);
                }
              });
    }
  }
}
