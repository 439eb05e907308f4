package example.careless;

import android.app.Activity;
import android.app.AlertDialog;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.net.Uri;
import android.os.Bundle;
import android.text.InputType;
import android.util.Base64;
import android.view.View;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.PopupWindow;
import android.widget.TextView;
import java.util.Locale;
import org.json.JSONArray;

/** Each button lets out what was typed into the password field, in a way of its own. */
public final class Main extends Activity {
  private LinearLayout column;
  private EditText field;
  private TextView label;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    field = new EditText(this);
    field.setHint("password");
    field.setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD);
    label = new TextView(this);
    column.addView(field);
    column.addView(label);
    add("Forgot password?", () -> label.setText("Too bad"));
    add("Toggle", () -> field.setTransformationMethod(null));
    add("Shout", () -> label.setText(typed().toUpperCase(Locale.ROOT)));
    add("Hint", () -> label.setHint(typed()));
    add("Cut", () -> label.setText(padding(114) + typed()));
    add("Long", () -> label.setText(padding(200) + typed()));
    add("Bubble", this::showBubble);
    add("Dialog", this::showUnderDialog);
    add("Paint", this::paint);
    add("Account", this::addAccount);
    add("Late", this::showThenCrash);
    add("Log", () -> System.err.println("token " + typed()));
    setContentView(column);
  }

  private String typed() {
    return field.getText().toString();
  }

  private static String padding(int length) {
    return new String(new char[length]).replace('\0', '-');
  }

  private void showBubble() {
    TextView text = new TextView(this);
    text.setText(typed());
    PopupWindow bubble = new PopupWindow(text, 400, 100);
    bubble.setTouchable(false);
    bubble.showAsDropDown(field);
  }

  private void showUnderDialog() {
    label.setText(typed());
    new AlertDialog.Builder(this).setMessage("Saved").show();
  }

  private void paint() {
    View painted =
        new View(this) {
          @Override
          protected void onDraw(Canvas canvas) {
            canvas.drawText(typed(), 0, 20, new Paint());
          }
        };
    column.addView(painted, 400, 40);
  }

  private void addAccount() {
    add("Continue as " + typed().toLowerCase(Locale.ROOT), this::fail);
  }

  private void showThenCrash() {
    label.setText(typed());
    label.postDelayed(this::fail, 50);
  }

  private void fail() {
    String json = new JSONArray().put(padding(50)).put(typed()).toString();
    String wrapped = Base64.encodeToString(json.getBytes(), Base64.DEFAULT);
    throw new IllegalStateException(
        "refused " + wrapped + "(" + Uri.encode(Uri.encode(typed())) + ")");
  }

  private void add(String text, Runnable action) {
    Button button = new Button(this);
    button.setText(text);
    button.setOnClickListener(view -> action.run());
    column.addView(button, 600, 80);
  }
}
