package example.lookalikes;

import android.app.Activity;
import android.os.Bundle;
import android.widget.LinearLayout;

/** Views that seem to handle more gestures than they do. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(new Tray.Wide(this), new LinearLayout.LayoutParams(-1, 0, 1));
    column.addView(new Zoom(this), new LinearLayout.LayoutParams(-1, 0, 1));
    setContentView(column);
  }
}
