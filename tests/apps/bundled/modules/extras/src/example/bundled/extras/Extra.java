package example.bundled.extras;

import android.app.Activity;
import android.os.Bundle;

/** Has code, a layout and strings of its own module. */
public final class Extra extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.extra);
  }
}
