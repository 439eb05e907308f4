package pinchpoint.core;

import android.util.Base64;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.util.zip.DeflaterOutputStream;
import org.json.JSONException;
import org.json.JSONObject;

/** Hands out the probe files of all the app's processes, which adb cannot read without root. */
final class ProbeFiles {
  private ProbeFiles() {}

  /** Each file by its name, deflated and in Base64. */
  static JSONObject read(boolean thenClear) throws IOException, JSONException {
    JSONObject contents = new JSONObject();
    File folder = Probes.folderInUse();
    File[] files = folder == null ? null : folder.listFiles((in, name) -> name.endsWith(".hits"));
    for (int i = 0; files != null && i < files.length; i++) {
      try (RandomAccessFile file = new RandomAccessFile(files[i], "rw")) {
        byte[] content = new byte[(int) file.length()];
        file.readFully(content);
        contents.put(files[i].getName(), Base64.encodeToString(deflate(content), Base64.NO_WRAP));
        if (thenClear && content.length > Probes.HEADER_BYTES) {
          file.seek(Probes.HEADER_BYTES);
          file.write(new byte[content.length - Probes.HEADER_BYTES]);
        }
      }
    }
    return contents;
  }

  private static byte[] deflate(byte[] content) throws IOException {
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(deflated)) {
      out.write(content);
    }
    return deflated.toByteArray();
  }
}
