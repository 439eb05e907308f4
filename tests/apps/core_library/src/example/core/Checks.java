package example.core;

import android.app.Activity;
import android.os.Bundle;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Shows a line for each check whose outcome is not a phone's, and then "done". */
abstract class Checks extends Activity {
  interface Action {
    void run() throws Exception;
  }

  private LinearLayout column;

  abstract void check() throws Exception;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    setContentView(column);
    try {
      check();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
    show("done");
  }

  void gives(Object expected, Callable<?> call) {
    Object outcome = outcomeOf(call);
    if (!String.valueOf(expected).equals(String.valueOf(outcome))) {
      report(outcome);
    }
  }

  void fails(Class<? extends Throwable> expected, Action action) {
    Object outcome =
        outcomeOf(
            () -> {
              action.run();
              return "no failure";
            });
    if (!expected.isInstance(outcome)) {
      report(outcome);
    }
  }

  void show(String line) {
    TextView view = new TextView(this);
    view.setText(line);
    column.addView(view, LinearLayout.LayoutParams.MATCH_PARENT, 24);
  }

  private void report(Object outcome) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("check")) {
        show(frame.getFileName() + ":" + frame.getLineNumber() + " gave " + outcome);
      }
    }
  }

  private static Object outcomeOf(Callable<?> call) {
    try {
      Object value = call.call();
      return value instanceof Object[] ? Arrays.toString((Object[]) value) : value;
    } catch (Exception | LinkageError thrown) {
      return thrown;
    }
  }
}
