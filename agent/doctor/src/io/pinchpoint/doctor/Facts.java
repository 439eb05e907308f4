package io.pinchpoint.doctor;

import android.app.Activity;
import android.content.res.Configuration;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;

/** How an activity has come to be, as words of the form NAME=VALUE. */
final class Facts {
  private static boolean isFirstInProcess = true;

  private Facts() {}

  static String of(Activity activity, boolean hasSavedState) {
    Configuration look = activity.getResources().getConfiguration();
    int night = look.uiMode & Configuration.UI_MODE_NIGHT_MASK;
    boolean restored = hasSavedState && isFirstInProcess;
    isFirstInProcess = false;
    return String.join(
        " ",
        "wide=" + (look.orientation == Configuration.ORIENTATION_LANDSCAPE),
        "dark=" + (night == Configuration.UI_MODE_NIGHT_YES),
        "font=" + look.fontScale,
        "restored=" + restored,
        "kept=" + keepsake(activity).exists(),
        "link=" + activity.getIntent().getData());
  }

  static void keepSomething(Activity activity) {
    try {
      keepsake(activity).createNewFile();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static File keepsake(Activity activity) {
    return new File(activity.getFilesDir(), "keepsake");
  }
}
