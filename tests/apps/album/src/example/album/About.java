package example.album;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;

public final class About extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button close = new Button(this);
    close.setText("Close");
    close.setOnClickListener(view -> finish());
    setContentView(close);
  }
}
