package example.postcards;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

public final class Home extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout content = new LinearLayout(this);
    content.setOrientation(LinearLayout.VERTICAL);
    content.addView(new Scenery(this), new LinearLayout.LayoutParams(-1, 0, 1));
    content.addView(link("Open postcard", Viewer.class));
    content.addView(link("Inbox", Inbox.class));
    setContentView(content);
  }

  private Button link(String label, Class<? extends Activity> target) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> startActivity(new Intent(this, target)));
    return button;
  }
}
