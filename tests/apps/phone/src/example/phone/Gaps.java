package example.phone;

import android.os.Bundle;

/** Fails in ways that are the desktop's fault, and in one that is its own. */
public class Gaps extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Native", () -> System.loadLibrary("engine"));
    button("Own", () -> note(getIntent().getExtras().size()));
  }
}
