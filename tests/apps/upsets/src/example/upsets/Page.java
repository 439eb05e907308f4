package example.upsets;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;

/** A column of views. A screen's subclass named Mended lacks its fault. */
abstract class Page extends Activity {
  final boolean mended = getClass().getSimpleName().equals("Mended");
  final Handler handler = new Handler(Looper.getMainLooper());
  LinearLayout column;

  abstract void build(Bundle saved);

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    setContentView(column);
    build(saved);
  }

  void button(String label, Runnable work) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> work.run());
    column.addView(button);
  }

  TextView card(String words) {
    TextView view = new TextView(this);
    view.setText(words);
    column.addView(view, LinearLayout.LayoutParams.MATCH_PARENT, 300);
    return view;
  }
}
