package example.login;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;

public final class Admin extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button wipe = new Button(this);
    wipe.setText("Wipe");
    wipe.setOnClickListener(view -> Inbox.fail("wiped"));
    setContentView(wipe);
  }
}
