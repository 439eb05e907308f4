package example.deaths;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

/** Each button ends the app in its own way, between two methods that coverage can tell apart. */
public final class Main extends Activity {
  private static volatile boolean spinning = true;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    add(column, "crash", Main::crash);
    add(column, "exit", Main::exit);
    add(column, "hang", Main::hang);
    add(column, "live", Main::live);
    setContentView(column);
  }

  private void add(LinearLayout column, String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    column.addView(button);
  }

  static void crash() {
    beforeCrash();
    Integer.parseInt("crash");
    after();
  }

  static void exit() {
    beforeExit();
    System.exit(1);
    after();
  }

  static void hang() {
    beforeHang();
    while (spinning) {
      System.nanoTime();
    }
    after();
  }

  static void live() {}

  static void beforeCrash() {}

  static void beforeExit() {}

  static void beforeHang() {}

  static void after() {}
}
