package example.phone;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A column of buttons, under a summary of the notes that the process has taken. */
abstract class Panel extends Activity {
  interface Action {
    void run() throws Exception;
  }

  private static final StringBuffer NOTES = new StringBuffer();
  private static TextView summary;

  private LinearLayout column;

  static void note(Object word) {
    NOTES.append(word).append(' ');
    summary.post(() -> summary.setText(NOTES));
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    summary = new TextView(this);
    summary.setId(R.id.summary);
    summary.setText(NOTES);
    add(summary, 120);
    setContentView(column);
  }

  void add(View view, int height) {
    column.addView(view, LinearLayout.LayoutParams.MATCH_PARENT, height);
  }

  void button(String label, Action action) {
    TextView button = new TextView(this);
    button.setText(label);
    button.setOnClickListener(view -> attempt(action));
    add(button, 64);
  }

  static void attempt(Action action) {
    try {
      action.run();
    } catch (RuntimeException unchecked) {
      throw unchecked;
    } catch (Exception checked) {
      throw new IllegalStateException(checked);
    }
  }
}
