package example.vault;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.text.InputType;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import example.vault.zoom.ZoomView;

/** A zoom view to trace, and a screen that only a script can open. */
public class Home extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    TextView status = new TextView(this);
    status.setText("Edition: " + Lock.edition());
    EditText password = new EditText(this);
    password.setHint("Password");
    password.setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD);
    Button open = new Button(this);
    open.setText("Open");
    open.setOnClickListener(
        view -> {
          if (new Lock(3).opens(password.getText().toString())) {
            startActivity(new Intent(this, Inside.class));
          } else {
            status.setText("<img src=x onerror=alert(1)>Locked");
          }
        });
    Button measure = new Button(this);
    measure.setText("Measure");
    measure.setOnClickListener(view -> status.setText("Letters: " + Lock.motto().length()));
    Button flood = new Button(this);
    flood.setText("Flood");
    flood.setOnClickListener(view -> status.setText("Sum: " + Lock.flood()));
    Button crash = new Button(this);
    crash.setText("Jam");
    crash.setOnClickListener(view -> Lock.jam());
    column.addView(status);
    column.addView(password);
    column.addView(open);
    column.addView(measure);
    column.addView(flood);
    column.addView(crash);
    column.addView(new ZoomView(this, status), new LinearLayout.LayoutParams(-1, 0, 1));
    setContentView(column);
  }
}
