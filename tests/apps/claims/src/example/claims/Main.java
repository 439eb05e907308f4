package example.claims;

import android.app.Activity;
import android.os.Bundle;
import android.widget.LinearLayout;

public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(new Cursor(this), new LinearLayout.LayoutParams(-1, 0, 1));
    column.addView(new Pager(this), new LinearLayout.LayoutParams(-1, 0, 1));
    setContentView(column);
  }
}
