package example.verdicts;

import android.content.Intent;
import java.io.IOException;
import java.net.URL;

/** Shows an error in place of the app, and survives. */
public class Offline extends Page {
  @Override
  void build() {
    button("Retry", () -> inBackground(this::connect));
  }

  private void connect() {
    try {
      new URL("http://server.invalid/").openStream().close();
      startActivity(new Intent(this, Healthy.class));
    } catch (IOException offline) {
      runOnUiThread(() -> setTitle("No connection"));
    }
  }
}
