package example.greeting;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;

/** Greets a user who has no name, and lives. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    TextView greeting = new TextView(this);
    column.addView(greeting);
    for (String label : new String[] {"Clear", "Greet"}) {
      Button button = new Button(this);
      button.setText(label);
      String text = label.equals("Greet") ? "Hello " + getIntent().getStringExtra("name") : "";
      button.setOnClickListener(view -> greeting.setText(text));
      column.addView(button);
    }
    setContentView(column);
  }
}
