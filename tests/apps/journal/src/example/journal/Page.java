package example.journal;

import android.app.Activity;
import android.content.SharedPreferences;
import android.view.View;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A screen that is a column of views. */
public abstract class Page extends Activity {
  LinearLayout column;

  void clear() {
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    setContentView(column);
  }

  <T extends View> T add(T view) {
    column.addView(view);
    return view;
  }

  TextView label(String text) {
    TextView label = add(new TextView(this));
    label.setText(text);
    return label;
  }

  Button button(String text, Runnable action) {
    Button button = add(new Button(this));
    button.setText(text);
    button.setOnClickListener(view -> action.run());
    return button;
  }

  EditText field(String hint, int type) {
    EditText field = add(new EditText(this));
    field.setHint(hint);
    field.setInputType(type);
    return field;
  }

  SharedPreferences stored() {
    return getSharedPreferences("journal", MODE_PRIVATE);
  }
}
