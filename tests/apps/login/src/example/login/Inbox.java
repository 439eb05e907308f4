package example.login;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;

/** Is careless with the password: it shows it, and puts it into an exception. */
public final class Inbox extends Activity {
  private LinearLayout column;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    String secret = getIntent().getStringExtra("secret");
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    add("Delete account", view -> fail("deleted"));
    add("Admin", view -> startActivity(new Intent(this, Admin.class)));
    add("Sync as " + secret, view -> fail("wrong token " + secret));
    setContentView(column);
  }

  static void fail(String message) {
    throw new IllegalStateException(message);
  }

  private void add(String label, View.OnClickListener action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(action);
    column.addView(button);
  }
}
