package example.verdicts;

import android.app.AlertDialog;
import android.os.SystemClock;
import android.provider.MediaStore;
import android.text.format.DateUtils;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.Calendar;
import java.util.Date;

/** No button fails on a phone. */
@SuppressWarnings("deprecation")
public class Healthy extends Page {
  private byte[] frame;

  @Override
  void build() {
    button(
        "Scanner",
        () ->
            getContentResolver()
                .query(MediaStore.getMediaScannerUri(), null, null, null, null)
                .close());
    button("Scan", this::scanFile);
    button("Dates", this::compareClocks);
    button("Preview", this::preview);
    button("Primitive", () -> label(double.class.getName() + boolean[].class.getName()));
    button("Dialog", this::showInk);
    button("Handled", this::handleOnThread);
  }

  private void showInk() {
    AlertDialog dialog = new AlertDialog.Builder(this).create();
    int ink = dialog.getContext().obtainStyledAttributes(new int[] {R.attr.ink}).getColor(0, 0);
    dialog.setTitle(Integer.toHexString(ink));
    dialog.show();
  }

  private void scanFile() throws IOException {
    File file = new File(getExternalFilesDir(null), "note.txt");
    file.createNewFile();
    label(MediaStore.scanFile(getContentResolver(), file).getAuthority());
  }

  private void compareClocks() {
    SystemClock.sleep(4000);
    long now = System.currentTimeMillis();
    long[] others = {
      new Date().getTime(), Calendar.getInstance().getTimeInMillis(), Instant.now().toEpochMilli()
    };
    for (long other : others) {
      if (Math.abs(other - now) > 50 || !DateUtils.isToday(other)) {
        throw new IllegalStateException("the clocks differ");
      }
    }
  }

  private void preview() {
    android.hardware.Camera camera = android.hardware.Camera.open();
    camera.setPreviewCallback((data, source) -> frame = data);
    camera.startPreview();
    handler.postDelayed(() -> label(frame.length), 400);
  }

  private void handleOnThread() {
    Thread thread = new Thread(() -> Integer.parseInt("handled"));
    thread.setUncaughtExceptionHandler((failed, thrown) -> {});
    thread.start();
  }
}
