package example.vault;

import android.app.Activity;
import android.os.Bundle;
import android.widget.TextView;

public class Inside extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    TextView text = new TextView(this);
    text.setText("Inside");
    setContentView(text);
  }
}
