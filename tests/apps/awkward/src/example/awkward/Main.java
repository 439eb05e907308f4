package example.awkward;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import java.net.UnknownHostException;

/** A field, and a button that crashes as an app does when its phone is offline. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button sync = new Button(this);
    sync.setText("Sync");
    sync.setOnClickListener(view -> sync());
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(sync);
    column.addView(new EditText(this));
    setContentView(column);
  }

  private static void sync() {
    throw new IllegalStateException("no feed", new UnknownHostException("feed.example.com"));
  }
}
