package example.verdicts;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.TimerTask;

/** A column of buttons. */
abstract class Page extends Activity {
  interface Action {
    void run() throws Exception;
  }

  final Handler handler = new Handler(Looper.getMainLooper());
  LinearLayout column;

  abstract void build() throws Exception;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    setContentView(column);
    unchecked(this::build).run();
  }

  TextView label(Object text) {
    TextView view = new TextView(this);
    view.setText(String.valueOf(text));
    column.addView(view, LinearLayout.LayoutParams.MATCH_PARENT, 56);
    return view;
  }

  void button(String text, Action action) {
    label(text).setOnClickListener(view -> unchecked(action).run());
  }

  static Thread inBackground(Action action) {
    Thread thread = new Thread(unchecked(action));
    thread.start();
    return thread;
  }

  static TimerTask task(Action action) {
    return new TimerTask() {
      @Override
      public void run() {
        unchecked(action).run();
      }
    };
  }

  static Runnable unchecked(Action action) {
    return () -> {
      try {
        action.run();
      } catch (RuntimeException unchecked) {
        throw unchecked;
      } catch (Exception checked) {
        throw new RuntimeException(checked);
      }
    };
  }
}
