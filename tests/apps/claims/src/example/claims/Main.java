package example.claims;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;

public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    Corner corner = new Corner(this);
    View[] views = {new Cursor(this), new Pager(this), new Board(this), corner, new Sealed(this)};
    for (View view : views) {
      column.addView(view, new LinearLayout.LayoutParams(-1, 0, 1));
    }
    Button arm = new Button(this);
    arm.setText("Arm");
    arm.setOnClickListener(view -> corner.isArmed = true);
    column.addView(arm);
    setContentView(column);
  }
}
