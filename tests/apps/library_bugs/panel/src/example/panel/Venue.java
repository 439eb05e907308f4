package example.panel;

import android.app.Activity;
import android.os.Bundle;

/** A zoomable seating chart, with the prices on a panel that slides up over it. */
public class Venue extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.venue);
  }
}
