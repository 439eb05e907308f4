package example.phone;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.graphics.Canvas;
import android.graphics.Rect;
import android.graphics.Region;
import android.os.Build;
import android.os.Bundle;
import android.view.View;
import android.widget.EditText;
import android.widget.TextView;

/** Notes what rotating and leaving do to an activity. */
@SuppressWarnings("deprecation")
public class Turning extends Panel {
  public static class ByItself extends Turning {}

  public static class Upright extends Turning {}

  public static class Wide extends Turning {}

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    note((saved == null ? "new" : saved.getString("kept")) + ":" + getString(R.string.way));
    button("Wide", () -> startActivity(new Intent(this, Wide.class)));
    button("Lock", () -> setRequestedOrientation(ActivityInfo.SCREEN_ORIENTATION_LANDSCAPE));
    button("Level", () -> note(Build.VERSION.SDK_INT + ":" + has("android.widget.Magnifier")));
    button("Clip", () -> new Canvas().clipRect(new Rect(), Region.Op.XOR));
    button("Reveal", this::revealFilledField);
    button("Greet", () -> note(getString(R.string.greeting) + String.format(":%.1f", 1.5)));
    button("Text", this::noteTextSize);
  }

  private void noteTextSize() {
    TextView text = new TextView(this);
    text.setTextSize(10);
    note(getResources().getConfiguration().fontScale);
    note(getApplication().getResources().getConfiguration().fontScale);
    note(text.getTextSize() + "px");
  }

  private void revealFilledField() {
    EditText field = new EditText(this);
    field.setText("filled");
    add(field, 80);
    field.postDelayed(
        () -> {
          field.setVisibility(View.INVISIBLE);
          field.setVisibility(View.VISIBLE);
          note("revealed");
        },
        100);
  }

  private static boolean has(String className) {
    try {
      return Class.forName(className) != null;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putString("kept", "restored");
    note("saved");
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    note("restarted");
  }

  @Override
  public void onConfigurationChanged(Configuration changed) {
    super.onConfigurationChanged(changed);
    note("changed:" + getString(R.string.way));
  }
}
