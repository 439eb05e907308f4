package example.glitches;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A column of views. */
abstract class Page extends Activity {
  LinearLayout column;

  abstract void build();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    setContentView(column);
    build();
  }

  Button button(String label, Runnable work) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> work.run());
    column.addView(button);
    return button;
  }

  TextView text(String words) {
    TextView view = new TextView(this);
    view.setText(words);
    column.addView(view);
    return view;
  }
}
