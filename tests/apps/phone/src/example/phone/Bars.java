package example.phone;

import android.app.AlertDialog;
import android.graphics.Insets;
import android.graphics.Rect;
import android.os.Bundle;
import android.view.View;
import android.view.WindowInsets;
import android.widget.PopupWindow;
import android.widget.TextView;

/** Asks about the system bars, and moves them. */
@SuppressWarnings("deprecation")
public class Bars extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    View decor = getWindow().getDecorView();
    button("Insets", () -> noteBars(decor.getRootWindowInsets()));
    button(
        "Metrics", () -> noteBars(getWindowManager().getCurrentWindowMetrics().getWindowInsets()));
    button("Visible", this::noteVisibleFrame);
    button("Edges", () -> getWindow().setDecorFitsSystemWindows(false));
    button("Hide", () -> decor.getWindowInsetsController().hide(WindowInsets.Type.systemBars()));
    button("Show", () -> decor.getWindowInsetsController().show(WindowInsets.Type.systemBars()));
    button("Old way", () -> decor.setSystemUiVisibility(View.SYSTEM_UI_FLAG_FULLSCREEN));
    button("Dialog", this::showDialog);
  }

  private static void noteBars(WindowInsets all) {
    Insets bars = all.getInsets(WindowInsets.Type.systemBars());
    note(bars.top + ":" + bars.bottom);
  }

  private void noteVisibleFrame() {
    Rect frame = new Rect();
    getWindow().getDecorView().getWindowVisibleDisplayFrame(frame);
    note(frame.top + ":" + frame.bottom);
  }

  private void showDialog() {
    TextView anchor = new TextView(this);
    anchor.setText("Anchor");
    TextView choice = new TextView(this);
    choice.setText("Choice");
    choice.setOnClickListener(view -> note("chosen"));
    anchor.setOnClickListener(view -> new PopupWindow(choice, 200, 80).showAsDropDown(anchor));
    new AlertDialog.Builder(this).setView(anchor).show();
  }
}
