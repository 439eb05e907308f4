package example.crashes;

import android.app.Activity;
import android.os.Bundle;
import android.widget.GridLayout;
import android.widget.TextView;

/** A button for each call that crashes an app that targets API level 34, on a phone with 35. */
public class Main extends Activity {
  private static final int COLUMNS = 5;

  GridLayout grid;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    grid = new GridLayout(this);
    grid.setColumnCount(COLUMNS);
    grid.setFitsSystemWindows(true);
    setContentView(grid);
    new Components(this);
    new Parcels(this);
    new Services(this);
    new Windows(this);
    new Threads(this);
    new Permissions(this);
    new Media(this);
    new Data(this);
    new Graphics(this);
    new CoreLibrary(this);
    new Notices(this);
  }

  void button(String name, Runnable action) {
    TextView button = new TextView(this);
    button.setText(name);
    button.setTextSize(8);
    button.setOnClickListener(view -> action.run());
    grid.addView(button, 160, 48);
  }
}
