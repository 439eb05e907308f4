package example.handle;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import androidx.carrying.Carrier;

/** A handle that only starts a drag. A library does the rest. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Carrier carrier = new Carrier(this);
    View handle = new View(this);
    handle.setOnTouchListener((view, event) -> carrier.start());
    carrier.addView(handle);
    setContentView(carrier);
  }
}
