package example.lab;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A column of buttons under one line of text, in which a test reads what the app has seen. */
abstract class Page extends Activity {
  private LinearLayout column;
  private TextView notes;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    notes = new TextView(this);
    notes.setId(android.R.id.summary);
    notes.setLines(2);
    column.addView(notes);
    setContentView(column);
    build();
  }

  abstract void build();

  /** A note that repeats the one before it is left out. */
  final void note(String word) {
    if (!notes.getText().toString().endsWith(" " + word)) {
      notes.append(" " + word);
    }
  }

  final Button button(String label, View.OnClickListener action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(action);
    column.addView(button);
    return button;
  }

  final void fillWith(View view) {
    column.addView(view, new LinearLayout.LayoutParams(-1, 0, 1));
  }
}
