package example.bundled;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;

/** Opens a screen of a feature module, which only the app's bundle has. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.main);
    Button more = findViewById(R.id.more);
    more.setOnClickListener(
        view -> {
          try {
            startActivity(new Intent().setClassName(this, "example.bundled.extras.Extra"));
          } catch (ActivityNotFoundException absent) {
            more.setText("Not installed");
          }
        });
  }
}
